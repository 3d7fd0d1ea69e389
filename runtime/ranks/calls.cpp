#include "ranks/calls.hpp"

#include <fmt/core.h>

#include "call/adoption.hpp"
#include "call/arguments.hpp"
#include "call/containers.hpp"
#include "call/entrance.hpp"
#include "call/lifecycle.hpp"
#include "ranks/job.hpp"
#include "ranks/step.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

/// Local inputs are not among these: they are the business of the rank that runs the call.
struct Operands {
    std::vector<Use> homed;
    std::vector<Use> results;  ///< outputs without a home, which every rank gets
};

Operands operands_of(const Invocation& invocation) {
    const tutti_interface& interface = invocation.interface;
    Operands operands;
    for (std::size_t index = 0; index < interface.parameter_count; ++index) {
        const tutti_parameter& parameter = interface.parameters[index];
        auto* storage = static_cast<Storage*>(invocation.arguments[index].storage);
        const bool has_homes = storage != nullptr && storage->has_homes;
        const bool writes = parameter.access != TUTTI_READ && parameter.access != TUTTI_VALUE;
        if (parameter.access == TUTTI_RESULT && parameter.name != std::string_view("return")) {
            throw Error(
                fmt::format("{}: it changes a struct or follows its pointers, which mean nothing on another "
                            "rank, so its containers cannot have a home",
                            interface.name));
        }
        const Footprint footprint = has_homes || writes ? checked_footprint(invocation, index) : Footprint();
        if (footprint.bytes() > 0) {
            (has_homes ? operands.homed : operands.results)
                .push_back({index, footprint, storage, parameter.access != TUTTI_OVERWRITE, writes});
        }
    }
    return operands;
}

std::vector<Directory::Parcel> parcels_of(const Use& use) {
    return use.storage->homes->directory.parcels(use.footprint, [](const Directory::State&) { return true; });
}

/// The home of what the call writes, or else of most of what it reads.
int rank_to_run(const tutti_interface& interface, const std::vector<Use>& uses) {
    const Use* output = nullptr;
    int home = 0;
    for (const Use& use : uses) {
        for (const Directory::Parcel& parcel :
             use.writes ? parcels_of(use) : std::vector<Directory::Parcel>()) {
            if (output == &use && parcel.home != home) {
                refuse_argument(
                    interface, use.parameter,
                    fmt::format("is written, and lives on both rank {} and rank {}; make a call for "
                                "each rank's part",
                                home, parcel.home));
            }
            if (output != nullptr && parcel.home != home) {
                refuse_argument(
                    interface, use.parameter,
                    fmt::format("lives on rank {}, but '{}' on rank {}; all that a call writes must "
                                "have one home",
                                parcel.home, interface.parameters[output->parameter].name, home));
            }
            output = &use;
            home = parcel.home;
        }
    }
    if (output != nullptr) {
        return home;
    }
    std::map<int, std::size_t> bytes_at = {{0, 0}};
    for (const Use& use : uses) {
        for (const Directory::Parcel& parcel : parcels_of(use)) {
            bytes_at[parcel.home] += parcel.footprint.bytes();
        }
    }
    return std::ranges::max_element(bytes_at, {}, [](const auto& entry) { return entry.second; })->first;
}

/// Says which rank runs the call.
int send_inputs(Step& step, const tutti_interface& interface, const Operands& operands) {
    Visit visit(Visit::Start::never);
    const int runner = rank_to_run(interface, operands.homed);
    for (const Use& use : operands.homed) {
        Step::check_views(*use.storage, use.footprint, use.writes);
        step.note(use.parameter);
        step.note(*use.storage, use.footprint);
    }
    for (const Use& use : operands.results) {
        for (const std::size_t number : {use.parameter, use.footprint.row_bytes, use.footprint.rows}) {
            step.note(number);
        }
    }
    step.agree(std::string("calls ") + interface.name);
    for (const Use& use : operands.homed) {
        if (!use.writes) {
            step.copy_to(visit.lock, *use.storage, use.footprint, runner, false);
        }
    }
    for (const Use& use : operands.homed) {
        if (use.writes) {
            use.storage->homes->directory.drop_copies(use.footprint);
        }
    }
    return runner;
}

void share_results(Step& step, const std::vector<Use>& results, int runner) {
    const Intent intent = membership().rank == runner ? Intent::read : Intent::replace;
    for (const Use& use : results) {
        Visit visit(Visit::Start::never);
        if (use.storage != nullptr) {
            access_from_host(visit.lock, visit.engine, *use.storage, use.footprint, intent);
        } else {
            access_plain_memory(visit.lock, visit.engine, use.footprint, intent);
        }
        step.broadcast(visit.lock, use.footprint, runner);
    }
}

class Running {
public:
    Running() { is_running_collective = true; }
    ~Running() { is_running_collective = false; }
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
};

}  // namespace

void run_collectively(const Invocation& invocation, const std::function<void()>& run) {
    Step step;
    const Operands operands = operands_of(invocation);
    const int runner = send_inputs(step, invocation.interface, operands);
    try {
        if (membership().rank == runner) {
            const Running running;
            run();
        }
        if (membership().ranks > 1) {
            share_results(step, operands.results, runner);
        }
    } catch (const std::exception& fault) {
        end_job_unless_alone(fault.what());
        throw;
    }
}

void invoke_collectively(const Invocation& invocation) {
    run_collectively(invocation, [&] { invoke(invocation); });
}

}  // namespace tutti::runtime
