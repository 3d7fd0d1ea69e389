#include <fmt/core.h>

#include <algorithm>

#include "compose/commands.hpp"

namespace tutti::tool {
namespace {

// Empty if nothing stands in the way.
std::string obstacle_to(const Variant& variant, const Toolchain& toolchain) {
    if (variant.target == Target::cuda && !toolchain.has_cuda) {
        return "this Tutti was built on a StarPU without CUDA";
    }
    if (variant.target == Target::cuda && !toolchain.cuda_toolkit) {
        return "nvcc is not on PATH";
    }
    if (variant.target == Target::opencl && !toolchain.has_opencl) {
        return "this Tutti was built on a StarPU without OpenCL";
    }
    for (const Source& source : variant.code.sources) {
        if (const Words compiler = compiler_of(source, variant.code);
            source.is_compiled && !is_installed(compiler)) {
            return (compiler[0] == "$(NVCC)" ? "nvcc" : compiler[0]) + " is not on PATH";
        }
    }
    return {};
}

}  // namespace

void narrow(Application& application, const Toolchain& toolchain, Diagnostics& diagnostics) {
    std::map<std::string, Words> left_out_by_obstacle;
    for (Interface& interface : application.interfaces) {
        const bool had_variants = !interface.variants.empty();
        std::erase_if(interface.variants, [&](const Variant& variant) {
            if (std::count(interface.disabled_targets.begin(), interface.disabled_targets.end(),
                           variant.target) > 0) {
                return true;
            }
            const std::string obstacle = obstacle_to(variant, toolchain);
            if (!obstacle.empty()) {
                left_out_by_obstacle[obstacle].push_back(variant.name.text);
            }
            return !obstacle.empty();
        });
        if (interface.variants.empty()) {
            diagnostics.error(
                interface.name.where,
                fmt::format("'{}' has no variant {}", interface.name.text,
                            had_variants ? "that is enabled and can be built here; add one for the CPU"
                                         : "that is enabled; put a variant's descriptor in its impPath"));
        }
    }
    for (const auto& [obstacle, names] : left_out_by_obstacle) {
        diagnostics.note({}, fmt::format("leaving out {}: {}", joined(names, ", "), obstacle));
    }
}

bool has_target(const Application& application, Target target) {
    return std::any_of(
        application.interfaces.begin(), application.interfaces.end(), [&](const Interface& interface) {
            return std::any_of(interface.variants.begin(), interface.variants.end(),
                               [&](const Variant& variant) { return variant.target == target; });
        });
}

}  // namespace tutti::tool
