#include "tune/examiner.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <utility>

#include "call/arguments.hpp"
#include "call/eligibility.hpp"
#include "call/lifecycle.hpp"
#include "call/offers.hpp"
#include "support/notice.hpp"
#include "tutti/error.hpp"

namespace tutti::runtime {
namespace {

/// A run has hung once it takes this many times what is expected, and the time limit on top.
constexpr double overrun = 20;
/// A device's first run may compile its kernels.
constexpr double time_limits_for_loading = 6;

std::string place_of(const Invocation& invocation) {
    std::string text;
    const std::span items(invocation.interface.context, invocation.interface.context_count);
    for (std::size_t index = 0; index < items.size(); ++index) {
        if (items[index].meaning == TUTTI_SIZE || invocation.context[index] != 0) {
            text += fmt::format("{}{}={:.10g}", text.empty() ? " at " : ", ", items[index].name,
                                invocation.context[index]);
        }
    }
    return text;
}

/// Operands that are yet to be made get addresses of their own, which are never read.
std::vector<tutti_argument> with_addresses(const Invocation& invocation) {
    std::vector arguments(invocation.arguments, invocation.arguments + invocation.interface.parameter_count);
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        if (is_operand(invocation.interface.parameters[index])) {
            arguments[index].data = reinterpret_cast<void*>((index + 1) << 48U);
            arguments[index].storage = nullptr;
        }
    }
    return arguments;
}

Contender contender_for(Engine& engine, const Call& call, std::size_t index) {
    const Candidate& candidate = call.component->candidates[index];
    const Offer offer = offer_on_free_operands(engine, call, index, true);
    Contender one = {index, &candidate.glue(), offer.space, offer.threads, candidate.is_warm, offer.run, 0, 0,
                     {}};
    if (offer.space != host_space) {
        Link& link = engine.links[offer.space];
        Luggage luggage;
        for (const Use& use : call.uses) {
            luggage.add(use.footprint.bytes(), use.reads, use.writes);
        }
        one.dispatch = link.task_time(Handover::queued);
        one.round_trip = link.task_time(Handover::blocking) + link.round_trip_time(luggage).seconds;
    }
    return one;
}

}  // namespace

Examination::Examination(const Terms& own) : logbook(Settings::logbook()), terms(own), began_at(now()) {
    for (Entry& entry : logbook.read_on()) {
        if (entry.kind == Entry::Kind::terms) {
            terms = entry.terms;
            began_at = entry.seconds;
        } else if (entry.kind == Entry::Kind::excluded || entry.kind == Entry::Kind::finished) {
            began_at += entry.seconds;
            earlier.push_back(std::move(entry));
        }
    }
}

Examiner::Examiner(const tutti_interface& examined, Examination& part_of)
    : interface(examined), title(title_of(examined)), examination(part_of) {
    for (const Entry& entry : examination.earlier) {
        if (entry.kind == Entry::Kind::excluded && entry.interface == title) {
            faults_[entry.variant] = entry.text;
            has_failures_ = true;
        }
    }
    const Visit visit;
    Component& component = visit.engine->component_of(interface);
    had_faults = std::ranges::any_of(component.variants, [&](const Variant& variant) {
        return !variant.file.fault.empty() && !faults_.contains(variant.glue->name);
    });
    publish_faults(component);
}

/// Each examination gives every variant a new chance.
void Examiner::publish_faults(Component& component) const {
    for (Variant& variant : component.variants) {
        const auto found = faults_.find(variant.glue->name);
        if (const std::string fault = found != faults_.end() ? found->second : "";
            fault != variant.file.fault) {
            variant.file.fault = fault;
            variant.file.fault_is_unsaved = !examination.terms.verifies;
            component.registration.shortcuts.forget_all();
        }
    }
}

std::vector<Contender> Examiner::contenders(const Specimen& specimen) {
    const Invocation& given = specimen.invocation;
    const std::vector<tutti_argument> made_up =
        specimen.has_operands ? std::vector<tutti_argument>() : with_addresses(given);
    place_ = place_of(given);
    thrown_.clear();
    one_has_succeeded_ = false;
    Visit visit;
    Call call;
    call.component = &visit.engine->component_of(interface);
    publish_faults(*call.component);
    read_arguments(call, {interface, specimen.has_operands ? given.arguments : made_up.data(), given.context,
                          given.allowed});
    apply_only_variant(call);
    call.component->spreads.complete_context(call, specimen.has_operands);
    monitor().cores.forget_resting_devices();
    std::vector<Contender> field;
    // Copies of operands that overlap would be another problem than the one that the caller set.
    for (std::size_t index = 0; index < call.component->candidates.size() && !call.terms.host_only; ++index) {
        if (is_eligible(call, index) && !call.component->candidates[index].has_failed_training()) {
            field.push_back(contender_for(*visit.engine, call, index));
        }
    }
    if (field.empty() && faults_.empty()) {
        refusal = call.terms.host_only ? "a written operand overlaps another"
                                       : why_nothing_runs(*visit.engine, call);
    }
    return field;
}

void Examiner::begin_inputs(const std::string& place, Seconds expected) const {
    examination.logbook.write(
        {Entry::Kind::begin, title, "", place,
         now() + time_limits_for_loading * examination.terms.time_limit + overrun * expected});
}

void Examiner::end() const {
    examination.logbook.write({Entry::Kind::end});
}

bool Examiner::attempt(const Contender& contender, Seconds expected, const std::function<void()>& runs) {
    if (faults_.contains(contender.variant->name)) {
        return false;
    }
    const bool loads = !contender.is_warm && contender.space != host_space;
    const Seconds limit =
        examination.terms.time_limit * (loads ? time_limits_for_loading : 1) + overrun * expected;
    examination.logbook.write({Entry::Kind::begin, title, contender.variant->name, place_, now() + limit});
    try {
        runs();
    } catch (const Error& error) {
        const std::string text = error.what();
        const std::size_t reason = text.find("failed: ");
        const std::string fault = reason != std::string::npos ? text.substr(reason) : "failed: " + text;
        // A lost device stays lost until the process starts again.
        if (Monitor::has_broken && !Settings::logbook().empty()) {
            examination.logbook.write({.kind = Entry::Kind::giving_up, .text = fault + ','});
            std::fflush(nullptr);
            _exit(1);
        }
        end();
        examination.terms.shadows ? thrown_.push_back({contender, fault + ','})
                                  : blame(contender, fault + ',');
        return false;
    } catch (const std::bad_alloc&) {
        end();
        throw;
    }
    end();
    one_has_succeeded_ = true;
    return !faults_.contains(contender.variant->name);
}

void Examiner::blame_those_that_threw() {
    for (const auto& [contender, fault] : std::exchange(thrown_, {})) {
        if (one_has_succeeded_) {
            blame(contender, fault);
        }
    }
}

void Examiner::blame(const Contender& contender, const std::string& fault) {
    const std::string placed =
        place_.empty() && fault.ends_with(',') ? fault.substr(0, fault.size() - 1) : fault + place_;
    complain(fmt::format("{}: variant '{}' {}", title, contender.variant->name, placed));
    faults_[contender.variant->name] = "it " + placed;
    examination.logbook.write({Entry::Kind::excluded, title, contender.variant->name, "it " + placed});
    const Visit visit;
    publish_faults(visit.engine->component_of(interface));
}

void Examiner::complain(const std::string& text) {
    // A terminal may be showing a line of progress.
    std::fputs(isatty(STDERR_FILENO) != 0 ? "\r\033[K" : "", stderr);
    print_error(text);
    has_failures_ = true;
    examination.logbook.write({Entry::Kind::failed, title});
}

}  // namespace tutti::runtime
