#include "tune/survey.hpp"

#include <utility>

#include "call/lifecycle.hpp"
#include "support/machine_key.hpp"
#include "tune/journal.hpp"
#include "tune/rehearsal.hpp"

namespace tutti::runtime {
namespace {

constexpr std::size_t most_points_verified = 100;

constexpr int reviews = 2;
constexpr double share_for_reviews = 0.25;
constexpr double close_margin = 0.8;

/// Asking the constraints about a point is free, unless the author's function must make its operands.
constexpr std::size_t free_probes = 2000;
constexpr std::size_t costly_probes = 3;

/// Ends the training, since nothing more that it measured could be kept.
struct CannotSave : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Keeps a planner's sightings beside the models that they led to.
class Bookmark {
public:
    Bookmark(const tutti_training& plan, Sampling sampling) : plan_(plan) {
        const Visit visit;
        const Component& component = visit.engine->component_of(*plan.interface);
        path_ = visit.engine->settings.home / "cache" / machine_key() / "training" /
                folder_of_interface(component.title).concat(".json");
        std::string setting =
            fmt::format("{} {}", static_cast<int>(sampling), monitor().cores.supply().largest_team);
        for (const tutti_range& range : std::span(plan.ranges, plan.range_count)) {
            setting += fmt::format(" {} {} {} {}", range.parameter, range.low, range.high, range.step);
        }
        for (const Candidate& one : component.candidates) {
            setting +=
                fmt::format(" {} {} {}", one.glue().name, one.glue().fingerprint, one.place->facts().name);
        }
        setting_ = fmt::format("{:016x}", stable_hash(setting));
    }

    /// Says how many points had been measured.
    std::size_t resume(Planner& planner) const {
        const Journal journal = Journal::load(path_);
        std::map<std::string, std::size_t> cells = cells_by_variant();
        // Storing rounds, which may join two cells.
        const auto is_kept = [&](const auto& then) { return 10 * cells[then.first] >= 9 * then.second; };
        const auto is_sound = [&](const Sighting& one) { return one.values.size() == plan_.range_count; };
        if (journal.setting != setting_ || !std::ranges::all_of(journal.cells, is_kept) ||
            !std::ranges::all_of(journal.sightings, is_sound)) {
            return 0;
        }
        std::size_t measured = 0;
        for (const Sighting& sighting : journal.sightings) {
            // A point that was not measured is cheap to try again, and says why if nothing else can be.
            if (sighting.finding.winners) {
                planner.report(sighting);
                ++measured;
            }
        }
        return measured;
    }

    void save(const Planner& planner) const {
        save_models();
        Journal journal = {setting_, cells_by_variant(), planner.sightings()};
        // A later training may have more time.
        std::erase_if(journal.sightings, [](const Sighting& one) { return one.finding.lacked_time; });
        try {
            journal.save(path_);
        } catch (const std::runtime_error& fault) {
            throw CannotSave(fmt::format("the points that were measured cannot be stored: {}", fault.what()));
        }
    }

private:
    std::map<std::string, std::size_t> cells_by_variant() const {
        const Visit visit;
        std::map<std::string, std::size_t> cells;
        for (const Variant& variant : visit.engine->component_of(*plan_.interface).variants) {
            for (const auto& entry : variant.file.models) {
                cells[variant.glue->name] += entry.second.cells().size();
            }
        }
        return cells;
    }

    const tutti_training& plan_;
    std::filesystem::path path_;
    std::string setting_;
};

class Survey {
public:
    Survey(const tutti_training& plan, Examination& examination, Sampling sampling, Seconds deadline)
        : plan_(plan),
          examination_(examination),
          verifies_(examination.terms.verifies),
          deadline_(deadline),
          examiner_(*plan.interface, examination),
          method_(method_for(examiner_)),
          rehearsal_(plan, examiner_, *method_),
          planner_(plan, verifies_ ? Sampling::random : sampling),
          bookmark_(plan, sampling) {}

    bool run(Progress& progress) {
        const Seconds start = now();
        const std::size_t earlier =
            verifies_ || examiner_.has_stored_faults() ? 0 : bookmark_.resume(planner_);
        try {
            const Seconds span = deadline_ - start;
            // The last save is part of the budget too.
            const Seconds end = deadline_ - span / 50;
            visit_points(verifies_ ? end : end - share_for_reviews * span, progress);
            for (int round = 0; round < reviews && !verifies_ && points_ > 0; ++round) {
                review_close_contests(now() + (end - now()) / (reviews - round), progress);
            }
        } catch (const CannotSave&) {
            throw;
        } catch (const std::exception& fault) {
            examiner_.end();
            examiner_.complain(
                fmt::format("{}: its inputs could not be made: {}", examiner_.title, fault.what()));
        }
        if (!verifies_) {
            bookmark_.save(planner_);
        }
        progress.clear();
        if (points_ > 0) {
            fmt::print("{}: {} point{}{} in {:.1f} s; {}\n", examiner_.title, points_,
                       points_ == 1 ? "" : "s",
                       earlier > 0 ? fmt::format(" beyond the earlier {}", earlier) : "", now() - start,
                       method_->summary());
        } else if (earlier > 0) {
            fmt::print("{}: no point to add to the earlier {}\n", examiner_.title, earlier);
        } else if (!examiner_.has_failures()) {
            examiner_.complain(fmt::format("{}: no point in its ranges could be measured{}", examiner_.title,
                                           examiner_.refusal.empty() ? "" : "\n" + examiner_.refusal));
        }
        std::fflush(stdout);
        return !examiner_.has_failures();
    }

private:
    void visit_points(Seconds end, Progress& progress) {
        while (const std::optional<Values> values = planner_.next(end - now())) {
            progress.show(examiner_.title + rehearsal_.place_of(*values));
            const Limits limits = {end, planner_.expected_cost(*values)};
            measure(*values, limits);
            if (rehearsal_.was_refused()) {
                measure_where_allowed(*values, limits);
            }
            if (verifies_ && points_ > 0 && !std::exchange(is_warm_, true)) {
                end += leave_out_of_budget();
            }
            if (verifies_ && points_ >= most_points_verified) {
                return;
            }
            save_if_due();
        }
    }

    /// The first point starts the runtime and builds the kernels, which may take all of a short budget.
    Seconds leave_out_of_budget() {
        const Seconds spent = now() - made_at_;
        examination_.began_at += spent;
        return spent;
    }

    /// The runs at one point follow each other, so a slow spell of the machine spoils them all alike.
    void review_close_contests(Seconds end, Progress& progress) {
        std::vector<Sighting> close = planner_.sightings();
        std::erase_if(close, [](const Sighting& one) {
            return !one.finding.winners || one.finding.margin > close_margin;
        });
        std::ranges::sort(close, {}, [](const Sighting& one) { return one.finding.cost; });
        for (const auto& [values, finding] : close) {
            if (now() + finding.cost > end) {
                return;
            }
            progress.show(examiner_.title + rehearsal_.place_of(values));
            rehearsal_.measure(values, {end, finding.cost, true});
            save_if_due();
        }
    }

    void save_if_due() {
        if (!verifies_ && now() > saved_at_ + save_every) {
            bookmark_.save(planner_);
            saved_at_ = now();
        }
    }

    void measure(const Values& values, const Limits& limits) {
        const Finding finding = rehearsal_.measure(values, limits);
        planner_.report({values, finding});
        points_ += finding.winners ? 1 : 0;
    }

    /// A variant that takes only multiples of 64 would otherwise hardly ever run.
    void measure_where_allowed(const Values& near, const Limits& limits) {
        for (const Values& other :
             planner_.alternatives(near, plan_.makes_operands != 0 ? costly_probes : free_probes)) {
            if (now() + limits.unknown > limits.deadline) {
                return;
            }
            if (rehearsal_.admits_refused(other, limits)) {
                return measure(other, limits);
            }
        }
    }

    Seconds made_at_ = now();
    const tutti_training& plan_;
    Examination& examination_;
    bool verifies_;
    bool is_warm_ = false;
    Seconds deadline_;
    Examiner examiner_;
    std::unique_ptr<Method> method_;
    Rehearsal rehearsal_;
    Planner planner_;
    Bookmark bookmark_;
    std::size_t points_ = 0;
    Seconds saved_at_ = now();
};

}  // namespace

void save_models() {
    const Visit visit;
    if (!visit.engine->save_models()) {
        throw CannotSave("the models cannot be stored in " + visit.engine->store.folder().string());
    }
}

bool survey(const tutti_training& plan, Examination& examination, Sampling sampling, Seconds deadline,
            Progress& progress) {
    return Survey(plan, examination, sampling, deadline).run(progress);
}

}  // namespace tutti::runtime
