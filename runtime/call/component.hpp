// An interface on this machine: the ways that it can run here, and what is known of their times.
#pragma once

#include <deque>
#include <span>

#include "call/registry.hpp"
#include "call/spreads.hpp"
#include "perfmodel/predictor.hpp"
#include "perfmodel/store.hpp"
#include "select/choice.hpp"
#include "split/plan.hpp"
#include "strategy/breadth.hpp"
#include "target/prepared.hpp"

namespace tutti::runtime {

struct Variant {
    const tutti_variant* glue = nullptr;
    std::size_t index = 0;
    bool suits_platform = true;
    int own_threads = 0;  ///< the most that it has run, if that was more than it was given
    ModelFile file;
};

/// A variant in one memory space.
struct Candidate {
    Variant* variant = nullptr;
    SpaceId space = host_space;
    Space* place = nullptr;
    bool is_warm = false;
    std::uint64_t runs = 0;
    double sample_due = 0;  ///< at one, a call is timed
    // While its time is unknown, pooled calls try it ever more rarely.
    std::uint64_t calls_until_tried = 0;
    std::uint64_t calls_between_tries = 1;

    const tutti_variant& glue() const { return *variant->glue; }
    bool wants_team() const { return glue().target == TUTTI_OPENMP; }
    bool has_failed_training() const { return !variant->file.fault.empty(); }
};

/// Needs the monitor's lock.
class Component {
public:
    Component(Registration& registered, const Machine& machine, const Settings& settings, const Store& store,
              const std::optional<Description>& platform, Shelf& states);

    const tutti_interface& interface() const { return *registration.interface; }

    bool save(Store& store);

    Registration& registration;
    Shelf& shelf;                       ///< the engine's
    std::string title;                  ///< its name, and a template's arguments
    std::deque<Variant> variants;       ///< those that TUTTI_VARIANT permits
    std::vector<Candidate> candidates;  ///< the host's first
    Predictor predictor;                ///< numbers the candidates alike
    Spreads spreads;
    Exploration exploration;
    SplitMemory splits;
    int calls_until_lookahead = 0;
    int latest_respite = 0;
    int lone_tasks = 0;  ///< in a row: finished before another call was made
    Level latest_level = 0;
    bool was_in_a_crowd = false;  ///< on its level before that

    /// The variants that some tutti::OnlyVariant objects rule out.
    struct Forcing {
        std::uint64_t key = 0;
        std::vector<std::size_t> ruled_out;
    } latest_forcing;
};

}  // namespace tutti::runtime
