// One thread's share of a soak: calls of every kind, drawn at random, each checked against plain code.
#pragma once

#include <tutti/tutti.h>

#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

using Values = std::vector<unsigned>;

/// A container, and what it should hold once its calls have run.
struct Tracked {
    explicit Tracked(const Values& values) : actual(values), expected(values) {}

    tutti::Vector<unsigned> actual;
    Values expected;
};

/// What all threads use at once, for the whole of a soak.
struct Commons {
    Commons(int threads, int longest);

    const Tracked table;
    Tracked plots;  ///< each thread writes a part of its own
};

class Caller {
public:
    Caller(Commons& commons, int index, unsigned seed);

    /// Does one kind of thing. Throws std::runtime_error if a result is wrong.
    void step();
    /// Does each kind of thing, and runs each variant.
    void warm_up();
    /// Checks all that this thread has written.
    void check_all();

    std::uint64_t calls() const { return calls_; }

private:
    struct Activity {
        const char* name;
        void (Caller::*run)();
    };
    static const std::array<Activity, 12> activities;

    void on_pointers();
    void on_own_containers();
    void on_slices();
    void on_shared_table();
    void on_shared_plots();
    void on_tiles();
    void on_fleeting_containers();
    void in_a_region();
    void host_access();
    void refused_calls();
    void on_another_thread();
    void wait_for_all();

    void perform(const Activity& activity);
    /// One of the components that make `y` from `x`, and the same on the values that they should hold.
    void any_call(int n, const tutti::Operand<const unsigned>& x, const tutti::Operand<unsigned>& y,
                  const unsigned* x_values, unsigned* y_values);
    void check_total(int n, const tutti::Operand<const unsigned>& x, const unsigned* values);
    /// Leaves the call to Tutti, or forces a variant or a split.
    template <class Call>
    void in_any_way(const std::string& interface, const Call& call);

    int pick(int count);
    /// From 1 to `most`, each octave as likely as any other.
    int any_size(int most);
    Values any_values(int count);

    Commons& commons_;
    int index_;
    int longest_;
    std::mt19937 random_;
    std::array<Tracked, 2> own_;
    tutti::Matrix<unsigned> grid_;
    Values grid_values_;
    std::uint64_t calls_ = 0;
};
