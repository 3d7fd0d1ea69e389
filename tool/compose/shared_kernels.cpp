// A kernel file is built whole for each variant, so a kernel that another variant tunes needs its macros too.

#include <fmt/core.h>

#include <algorithm>

#include "compose/plan.hpp"
#include "ir/files.hpp"

namespace tutti::tool {
namespace {

std::vector<Path> kernel_files_of(const Variant& variant) {
    std::vector<Path> files;
    for (const Source& source : variant.code.sources) {
        if (holds_kernels(source.file)) {
            files.push_back(source.file);
        }
    }
    return files;
}

bool sets(const std::vector<Setting>& settings, const std::string& name) {
    return std::ranges::count(settings, name, &Setting::name) > 0;
}

// The file then has its own idea of what the macro's absence means.
bool is_tested_or_defined(const std::string& macro, std::string_view source) {
    return std::ranges::any_of(lines_of(source), [&](std::string_view line) {
        const std::vector<Token> tokens = tokens_of(line);
        const bool is_test = contains({"if", "ifdef", "ifndef", "elif"}, text_at(tokens, 1));
        return text_at(tokens, 0) == "#" &&
               (is_test ? std::ranges::count(tokens, macro, &Token::text) > 0
                        : text_at(tokens, 2) == macro && text_at(tokens, 1) == "define");
    });
}

}  // namespace

void lend_tunables(Application& application) {
    std::map<std::vector<Path>, std::vector<Setting>> by_files;
    for (const Interface& interface : application.interfaces) {
        for (const Variant& variant : interface.variants) {
            std::vector<Setting>& shared = by_files[kernel_files_of(variant)];
            std::ranges::copy_if(variant.settings, std::back_inserter(shared), [&](const Setting& one) {
                return variant.target == Target::opencl && !sets(shared, one.name);
            });
        }
    }
    for (Interface& interface : application.interfaces) {
        for (Variant& variant : interface.variants) {
            std::ranges::copy_if(by_files[kernel_files_of(variant)],
                                 std::back_inserter(variant.lent_settings),
                                 [&](const Setting& one) { return !sets(variant.settings, one.name); });
        }
    }
}

std::string macros_for_kernels(const Variant& variant, std::string_view source) {
    Words flags = {macro_flags(variant)};
    for (const Setting& lent : variant.lent_settings) {
        if (!is_tested_or_defined(lent.name, source)) {
            flags.push_back(fmt::format("-D{}={}", lent.name, lent.value));
        }
    }
    return joined(flags, " ");
}

}  // namespace tutti::tool
