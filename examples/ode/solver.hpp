#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "components.hpp"
#include "wave.hpp"

struct Stepping {
    int steps = 1000;
    bool adaptive = true;
    double step_size = 0.05;  ///< of every step, or the first try if adaptive
    double tolerance = 1e-8;  ///< for the error of one adaptive step
};

struct Progress {
    double time = 0;
    std::int64_t rejected = 0;
};

/// Bogacki and Shampine's Runge-Kutta pair of orders 3 and 2. It reads as sequential code, but the host
/// waits only where it looks at the error. The types are parameters so that a benchmark can swap them.
template <class Vector = tutti::Vector<double>, class Scalar = tutti::Scalar<double>>
class Solver {
public:
    explicit Solver(int n) : n_(n), k1_(n), k2_(n), k3_(n), k4_(n), next_(n), error_(n) {}

    Progress solve(Vector& y, const Stepping& stepping) {
        Progress progress;
        double h = stepping.step_size;
        slope(y, k1_);
        for (int step = 0; step < stepping.steps;) {
            try_step(y, h);
            const double error = stepping.adaptive ? estimate_error(y, h, stepping.tolerance) : 0;
            if (error <= 1) {
                ode_copy(n_, next_, y);
                k1_.swap(k4_);  // the last slope of one step is the first of the next
                progress.time += h;
                ++step;
            } else {
                ++progress.rejected;
            }
            if (stepping.adaptive) {
                h = std::min(h * std::clamp(0.9 / std::cbrt(error), 0.2, 5.0), largest_stable_step);
            }
        }
        return progress;
    }

    /// The vectors whose values mean nothing between solves.
    std::array<Vector*, 6> temporaries() { return {&k1_, &k2_, &k3_, &k4_, &next_, &error_}; }

private:
    static constexpr double largest_stable_step = 1.5 / wave::speed;

    void slope(const Vector& y, Vector& k) {
        ode_advect(n_, wave::speed, y, k);
        ode_diffuse(n_, wave::diffusion, y, k);
    }

    void try_step(const Vector& y, double h) {
        ode_stage(n_, h / 2, y, k1_, next_);
        slope(next_, k2_);
        ode_stage(n_, h * 3 / 4, y, k2_, next_);
        slope(next_, k3_);
        ode_advance(n_, h, y, k1_, k2_, k3_, next_);
        slope(next_, k4_);
    }

    /// As a share of what the tolerance allows.
    double estimate_error(const Vector& y, double h, double tolerance) {
        ode_error(n_, h, k1_, k2_, k3_, k4_, error_);
        ode_scale(n_, tolerance, y, error_);
        ode_norm(n_, error_, norm_);
        return norm_.get();
    }

    int n_;
    Vector k1_, k2_, k3_, k4_, next_, error_;
    Scalar norm_;
};
