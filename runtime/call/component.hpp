// An interface on this machine: the ways that it can run here, and what is known of their times.
#pragma once

#include <deque>
#include <span>

#include "call/registry.hpp"
#include "perfmodel/store.hpp"
#include "select/choice.hpp"
#include "target/prepared.hpp"

namespace tutti::runtime {

enum class Activity { run, prepare };

struct Variant {
    const tutti_variant* glue = nullptr;
    std::size_t index = 0;
    bool suits_platform = true;
    ModelFile file;
    ModelSet models;
    std::uint64_t revision = 1;  ///< of all its models together
    Shelf prepared;              ///< the states that depend on no operand
};

/// A variant in one memory space.
struct Candidate {
    Variant* variant = nullptr;
    SpaceId space = host_space;
    Space* place = nullptr;
    bool is_warm = false;
    double sample_due = 0;  ///< at one, a call is timed

    const tutti_variant& glue() const { return *variant->glue; }
    bool wants_team() const { return glue().target == TUTTI_OPENMP; }
};

/// Needs the monitor's lock.
class Component {
public:
    Component(Registration& registered, const Machine& machine, const Settings& settings, const Store& store);

    const tutti_interface& interface() const { return *registration.interface; }

    /// Remembers its answers, so that a context like an earlier one costs next to nothing.
    const Estimate& predict(std::size_t candidate, Activity activity, int threads,
                            std::span<const double> context);
    void record(std::size_t candidate, Activity activity, int threads, std::span<const double> context,
                Seconds seconds, Warmth warmth);

    bool save(Store& store);

    Registration& registration;
    std::string title;                  ///< its name, and a template's arguments
    std::deque<Variant> variants;       ///< those that TUTTI_VARIANT permits
    std::vector<Candidate> candidates;  ///< the host's first
    ExplorationBudget exploration;
    int calls_until_lookahead = 0;

private:
    struct Remembered {
        std::uint64_t key = 0;
        std::uint64_t revision = 0;
        Estimate estimate;
    };

    ModelKey key_of(std::size_t candidate, Activity activity, int threads) const;

    std::vector<Remembered> remembered_;
};

}  // namespace tutti::runtime
