// A job on one runtime's arrays. Both runtimes run this same code, through a `Side` that has:
//
//   Array<T>, Scalar    the types of operands
//   hold(values)        an array with a copy of them, in the host memory that suits the runtime
//   write(array, edit)  edits it on the host, which then has the only valid copy
//   read(array, look)   waits for it, and fetches it
//   announce(array)     says that it will be read, so that several may be fetched at once
//   move_to_gpu(array)  leaves the only valid copy there
//   forget(array)       says that its values mean nothing
//   wait()              for every call
#pragma once

#include <algorithm>
#include <limits>
#include <memory>

#include "../../examples/ode/solver.hpp"
#include "jobs.hpp"

class Run {
public:
    virtual ~Run() = default;

    /// Undoes what earlier runs did to the operands, and to where they are.
    virtual void reset(Start start) = 0;
    /// The timed part: every call, and then the results on the host.
    virtual void execute(const Case& one) = 0;
    /// Makes every kind of call at every size, the smallest first. The results mean nothing.
    virtual void rehearse() = 0;
    virtual std::vector<double> sample_results() = 0;
};

/// Visits elements from the first to the last, and all of a short array.
template <class T, class Visit>
void for_each_sample(std::span<T> elements, const Visit& visit) {
    const std::size_t count = std::min<std::size_t>(elements.size(), 1021);
    for (std::size_t index = 0; index < count; ++index) {
        visit(elements[index * (elements.size() - 1) / std::max<std::size_t>(count - 1, 1)]);
    }
}

template <class Side, class Array>
void add_samples(const Array& array, std::vector<double>& samples) {
    Side::read(array, [&](auto elements) {
        for_each_sample(elements, [&](auto element) { samples.push_back(element); });
    });
}

template <class Side>
class OdeRun final : public Run {
public:
    explicit OdeRun(const Job& job)
        : job_(job), y_(Side::hold(std::span(job.wave))), solver_(static_cast<int>(job.wave.size())) {}

    void reset(Start start) override {
        for (Vector* temporary : solver_.temporaries()) {
            Side::forget(*temporary);
        }
        Side::write(y_, [&](std::span<double> y) { std::ranges::copy(job_.wave, y.begin()); });
        if (start == Start::device) {
            Side::move_to_gpu(y_);
        }
        Side::wait();
    }

    void execute(const Case& one) override {
        solver_.solve(y_, {.steps = job_.steps, .adaptive = one.adaptive});
        Side::read(y_, [](auto) {});
    }

    // So loose a tolerance accepts the step, whatever repeated kernels have made of it.
    void rehearse() override { solver_.solve(y_, {.steps = 1, .adaptive = true, .tolerance = 1e3}); }

    std::vector<double> sample_results() override {
        std::vector<double> samples;
        add_samples<Side>(y_, samples);
        return samples;
    }

private:
    using Vector = typename Side::template Array<double>;

    const Job& job_;
    Vector y_;
    Solver<Vector, typename Side::Scalar> solver_;
};

template <class Side>
class PoolRun final : public Run {
public:
    explicit PoolRun(const Job& job) : order_(job.order) {
        const auto hold = []<class T>(std::span<T> values) { return Side::hold(std::span<const T>(values)); };
        pool_.reserve(job.pool.size());
        for (const PlainProblem& plain : job.pool) {
            pool_.push_back({plain.kernel, plain.sizes, plain.name, hold(plain.a), hold(plain.b),
                             hold(plain.keys), hold(plain.row_offsets), hold(plain.col_indices),
                             hold(plain.result), hold(plain.sorted), hold(plain.counts)});
        }
    }

    void reset(Start start) override {
        // Spoilt, so that an earlier run's results cannot pass for the next one's.
        for_each_output([](auto& array) {
            Side::write(array, []<class T>(std::span<T> elements) {
                for_each_sample(elements, [](T& element) { element = std::numeric_limits<T>::max(); });
            });
        });
        for_each_input([](auto& array) { Side::write(array, [](auto) {}); });
        if (start == Start::device) {
            for_each_input([](auto& array) { Side::move_to_gpu(array); });
        }
        Side::wait();
    }

    void execute(const Case& /*one*/) override {
        for (const std::size_t index : order_) {
            pool_[index].call();
        }
        if (pool_.size() > 1) {
            for_each_output([](auto& array) { Side::announce(array); });
        }
        for_each_output([](auto& array) { Side::read(array, [](auto) {}); });
    }

    void rehearse() override {
        for (auto& problem : pool_) {
            problem.call();
        }
    }

    std::vector<double> sample_results() override {
        std::vector<double> samples;
        for_each_output([&](auto& array) { add_samples<Side>(array, samples); });
        return samples;
    }

private:
    template <class Visit>
    void for_each_input(const Visit& visit) {
        for (auto& problem : pool_) {
            problem.for_each_input([&](auto& array) { array.empty() ? void() : visit(array); });
        }
    }

    template <class Visit>
    void for_each_output(const Visit& visit) {
        for (auto& problem : pool_) {
            problem.for_each_output([&](auto& array) { array.empty() ? void() : visit(array); });
        }
    }

    const std::vector<std::size_t>& order_;
    std::vector<Problem<Side::template Array>> pool_;
};

template <class Side>
std::unique_ptr<Run> make_run(const Job& job) {
    if (job.workload == Workload::ode) {
        return std::make_unique<OdeRun<Side>>(job);
    }
    return std::make_unique<PoolRun<Side>>(job);
}
