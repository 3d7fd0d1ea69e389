#include <fmt/core.h>

#include <algorithm>

#include "compose/commands.hpp"
#include "ir/files.hpp"

namespace tutti::tool {
namespace {

// Empty if nothing stands in the way.
std::string obstacle_to(const Variant& variant, const Plan& plan, bool nvcc_compiles_callers) {
    for (const std::string& obstacle :
         {obstacle_on_platform(variant, plan.options), obstacle_to(variant.target, plan.toolchain)}) {
        if (!obstacle.empty()) {
            return obstacle;
        }
    }
    if (variant.target == Target::cuda && variant.is_included && !nvcc_compiles_callers) {
        return "nvcc compiles no caller; list the interface's instances, as in instances=\"float; double\"";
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

std::string obstacle_to(Target target, const Toolchain& toolchain) {
    if (target == Target::cuda && !toolchain.has_cuda) {
        return "this Tutti was built on a StarPU without CUDA";
    }
    if (target == Target::cuda && !toolchain.cuda_toolkit) {
        return "nvcc is not on PATH";
    }
    return target == Target::opencl && !toolchain.has_opencl
               ? "this Tutti was built on a StarPU without OpenCL"
               : "";
}

void narrow(Plan& plan, Diagnostics& diagnostics) {
    Application& application = plan.application;
    const bool nvcc_compiles_callers = !application.program || nvcc_compiles_a_caller(application);
    std::map<std::string, Words> left_out_by_obstacle;
    std::set<std::string> had_variants;
    for (Interface& interface : application.interfaces) {
        std::erase_if(interface.variants, [&](const Variant& variant) {
            had_variants.insert(interface.name.text);
            const Words& disabled = plan.options.disabled_variants;
            if (std::ranges::count(interface.disabled_targets, variant.target) > 0 ||
                std::ranges::count(plan.options.disabled_targets, variant.target) > 0 ||
                contains(disabled, lower_case(variant.label())) ||
                contains(disabled, lower_case(variant.title))) {
                return true;
            }
            if (variant.target == Target::cuda || variant.target == Target::opencl) {
                interface.device_variant = variant.name;
            }
            const std::string obstacle = obstacle_to(variant, plan, nvcc_compiles_callers);
            if (!obstacle.empty()) {
                // A constraint may rule out only some of a tunable's values.
                add_once(left_out_by_obstacle[obstacle], variant.constraints.empty() || !plan.options.platform
                                                             ? variant.title
                                                             : variant.label());
            }
            return !obstacle.empty();
        });
    }
    // What only a dropped variant required goes with it.
    const std::set<std::string> required = required_interfaces(application);
    std::erase_if(application.interfaces,
                  [&](const Interface& interface) { return !required.contains(interface.name.text); });
    for (const Interface& interface : application.interfaces) {
        // A header may be checked or described by itself.
        const bool may_stand_alone = !plan.is_built() && is_in_code(interface.name.where) &&
                                     !had_variants.contains(interface.name.text);
        if (interface.variants.empty() && !may_stand_alone) {
            diagnostics.error(
                interface.name.where,
                fmt::format(
                    "'{}' has no variant {}", interface.name.text,
                    had_variants.contains(interface.name.text)
                        ? (plan.options.platform
                               ? "that is enabled, suits the platform and can be built here; add one for the "
                                 "CPU"
                               : "that is enabled and can be built here; add one for the CPU")
                    : is_in_code(interface.name.where)
                        ? fmt::format(
                              "here; put '#pragma tutti variant({})' before a function, and list its file",
                              interface.name.text)
                        : "that is enabled; enable one, or put a variant's descriptor in its impPath"));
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
