#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "tutti/runtime.h"

/// While it lives, every component of the solver runs on one target: cpu, openmp, cuda or opencl.
class OnlyTarget {
public:
    static constexpr std::array components{"ode_advect", "ode_diffuse", "ode_stage", "ode_advance",
                                           "ode_error",  "ode_scale",   "ode_norm",  "ode_copy"};

    static bool runs_here(const std::string& target) {
        return std::ranges::count(tutti::variants("ode_copy"), "ode_copy_" + target) > 0;
    }

    explicit OnlyTarget(const std::string& target) {
        if (!runs_here(target)) {
            throw tutti::Error("the target '" + target + "' cannot run here");
        }
        for (std::size_t i = 0; i < components.size(); ++i) {
            only_[i].emplace(components[i] + ("_" + target));
        }
    }

private:
    std::array<std::optional<tutti::OnlyVariant>, components.size()> only_;
};
