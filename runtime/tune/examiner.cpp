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
    for (const Variant& variant : component.variants) {
        if (variant.file.fault.empty() || faults_.contains(variant.glue->name) ||
            examination.terms.verifies) {
            continue;
        }
        stored_faults_[variant.glue->name] = variant.file.fault;
        notice(fmt::format(
            "'{0}' failed in an earlier training: {1}. That stands until it passes there, or until "
            "'tutti models forget {2} {0}'",
            variant.glue->name, variant.file.fault, interface.name));
    }
    publish_faults(component);
}

void Examiner::publish_faults(Component& component) const {
    std::map<std::string, std::string> all = faults_;
    all.insert(stored_faults_.begin(), stored_faults_.end());
    for (Variant& variant : component.variants) {
        if (const std::string& fault = all[variant.glue->name]; fault != variant.file.fault) {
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
                          given.allowed, given.split});
    apply_only_variant(call);
    if (specimen.has_operands) {
        weigh_for_context(visit.lock, *visit.engine, call);
    }
    call.component->spreads.complete_context(call, specimen.has_operands);
    monitor().cores.forget_resting_devices();
    std::vector<Contender> field;
    // Copies of operands that overlap would be another problem than the one that the caller set.
    for (std::size_t index = 0; index < call.component->candidates.size() && !call.terms.host_only; ++index) {
        const std::string name = call.component->candidates[index].glue().name;
        if (can_run(call, index) && !faults_.contains(name)) {
            field.push_back(contender_for(*visit.engine, call, index));
            field.back().has_failed_here =
                stored_faults_.contains(name) && stored_faults_[name].ends_with(place_);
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
        thrown_.emplace_back(contender, fault + ',');
        return false;
    } catch (const std::bad_alloc&) {
        end();
        throw;
    }
    end();
    one_has_succeeded_ = true;
    if (contender.has_failed_here && stored_faults_.erase(contender.variant->name) > 0) {
        const Visit visit;
        publish_faults(visit.engine->component_of(interface));
    }
    return !faults_.contains(contender.variant->name);
}

bool Examiner::judge_throws() {
    // Nothing says that a made-up call should fail, unless variants agree on it.
    const bool are_excused = !one_has_succeeded_ && thrown_.size() >= (examination.terms.shadows ? 1 : 2);
    if (are_excused && !examination.terms.shadows) {
        const bool is_first =
            std::exchange(refusal, "every variant " + thrown_.front().second + place_).empty();
        if (is_first) {
            notice(fmt::format("{}: {}; such points are passed over", title, refusal));
        }
    }
    for (const auto& [contender, fault] : std::exchange(thrown_, {})) {
        if (!are_excused) {
            blame(contender, fault);
        }
    }
    return are_excused;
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
