// Composing for another machine: what its description rules out, and what the build must know of it.

#include <fmt/core.h>

#include <cmath>

#include "compose/commands.hpp"
#include "probe/description_file.hpp"
#include "support/machine_key.hpp"

namespace tutti::tool {
namespace {

/// Bounds the depth of brackets that are looked into.
constexpr std::size_t most_tokens = 1000;

/// False also where only the compiler can tell.
bool is_false(const std::string& condition) {
    try {
        return evaluate_condition(condition).value == 0;
    } catch (const SyntaxError&) {
        return false;
    }
}

/// The terms between the `&&`, or the `||`, that stand outside all brackets.
Words terms_between(char sign, const std::string& condition) {
    Words terms;
    int depth = 0;
    const std::vector<Token> tokens = tokens_of(condition);
    const char* start = condition.data();
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view token = tokens[i].text;
        depth += depth_change(token);
        if (depth == 0 && (token == "?" || token == ",")) {
            return {condition};
        }
        if (depth == 0 && token == std::string_view(&sign, 1) && *token.end() == sign) {
            terms.emplace_back(start, token.begin());
            start = tokens[++i].text.end();
        }
    }
    terms.emplace_back(start);
    return terms;
}

/// One false term settles `n > 64 && 0`, whatever the call.
bool never_holds(const std::string& condition) {
    if (const Words terms = terms_between('|', condition); terms.size() > 1) {
        return std::ranges::all_of(terms, never_holds);
    }
    if (const Words terms = terms_between('&', condition); terms.size() > 1) {
        return std::ranges::any_of(terms, never_holds);
    }
    const std::vector<Token> tokens = tokens_of(condition);
    int depth = 0;
    const auto closing = std::ranges::find_if(
        tokens, [&](const Token& one) { return (depth += depth_change(one.text)) == 0; });
    const bool is_bracketed = tokens.size() > 2 && tokens.size() < most_tokens && tokens[0].text == "(" &&
                              closing + 1 == tokens.end();
    return is_bracketed ? never_holds({tokens[0].text.end(), closing->text.begin()}) : is_false(condition);
}

void warn_of_native_code(const Plan& plan, const std::string& file, Diagnostics& diagnostics) {
    for (const Unit& unit : plan.units) {
        for (const char* flag : {"-march=native", "-mcpu=native", "-arch=native"}) {
            if (contains(shell_words(replaced(unit.flags, "-Xcompiler=", "")), flag)) {
                diagnostics.warning(
                    unit.where,
                    fmt::format("{} compiles this for the machine that builds it, not for that of '{}'; "
                                "name the architecture",
                                flag, file));
            }
        }
    }
}

}  // namespace

std::string obstacle_on_platform(const Variant& variant, const Options& options) {
    if (!options.platform) {
        return {};
    }
    const std::string file = shown(options.platform_file);
    const bool needs_device = variant.target == Target::cuda || variant.target == Target::opencl;
    if (needs_device &&
        std::ranges::count(options.platform->devices, name_of(variant.target), &runtime::Device::kind) == 0) {
        return fmt::format("'{}' has no {} device", file, variant.target == Target::cuda ? "CUDA" : "OpenCL");
    }
    return std::ranges::any_of(variant.platform_conditions, never_holds) ||
                   std::ranges::any_of(texts_of(variant.call_conditions), never_holds)
               ? fmt::format("'{}' does not meet a constraint", file)
               : "";
}

std::string nvcc_flags_for_platform(const Options& options) {
    std::set<long> numbers;
    for (const runtime::Device& device :
         options.platform ? options.platform->devices : std::vector<runtime::Device>()) {
        if (device.kind == "cuda" && device.numbers("compute_capability") > 0) {
            numbers.insert(std::lround(10 * device.numbers("compute_capability")));
        }
    }
    Words flags;
    for (const long number : numbers) {
        flags.push_back(fmt::format(
            "-gencode=arch=compute_{0},code=sm_{0} -gencode=arch=compute_{0},code=compute_{0}", number));
    }
    return joined(flags, " ");
}

void build_in_platform(Plan& plan, Diagnostics& diagnostics) {
    if (!plan.options.platform) {
        return;
    }
    plan.model_inputs.insert(plan.options.platform_file);
    runtime::Description rates;
    rates.cpu.numbers = plan.options.platform->cpu.numbers;
    rates.cpu.caches = plan.options.platform->cpu.caches;
    rates.devices = plan.options.platform->devices;
    for (runtime::Device& device : rates.devices) {
        device.tables.clear();
        device.faults.clear();
    }
    plan.built_in_platform = runtime::render(rates);
    if (plan.options.platform->machine != runtime::machine_key()) {
        warn_of_native_code(plan, shown(plan.options.platform_file), diagnostics);
    }
}

}  // namespace tutti::tool
