// A kernel file is built whole for each variant, so a kernel that another variant tunes needs its macros too.

#include <algorithm>

#include "compose/plan.hpp"
#include "ir/files.hpp"
#include "ir/kernels.hpp"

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

// Without the other kernels and their attributes, unless it calls them.
std::string what_a_kernel_may_use(const std::string& name, std::string_view source) {
    const auto whole =
        std::make_shared<const SourceText>("", replaced(replaced(source, "\r\n", "\n"), "\\\n", " "));
    const std::string& text = whole->text;
    const std::vector<Kernel> kernels = kernels_in(whole);
    std::string rest = text;
    Words others;
    for (auto kernel = kernels.begin(); kernel != kernels.end(); ++kernel) {
        const std::size_t at = kernel->name.where.offset;
        // Braces in the branches of an #if need not match.
        const bool has_clear_end =
            kernel->end > at && (kernel + 1 == kernels.end() || kernel->end < kernel[1].name.where.offset);
        if (kernel->name.text != name && has_clear_end) {
            const std::size_t mark = text.find_last_of("#;}", at);
            const std::size_t begin =
                mark == text.npos ? 0 : std::min(text[mark] == '#' ? text.find('\n', mark) : mark, at);
            rest.replace(begin + 1, kernel->end - begin, kernel->end - begin, ' ');
            others.push_back(kernel->name.text);
        }
    }
    const auto is_called = [&](const std::string& other) { return mention_of(other, rest) != Mention::none; };
    return std::ranges::any_of(others, is_called) ? text : rest;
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
            std::ranges::copy_if(
                by_files[kernel_files_of(variant)], std::back_inserter(variant.lent_settings),
                [&](const Setting& one) { return variant.launch && !sets(variant.settings, one.name); });
        }
    }
}

std::string macros_for_kernels(const Variant& variant, std::string_view source) {
    std::vector<Setting> settings = variant.settings;
    const std::string used =
        variant.lent_settings.empty() ? "" : what_a_kernel_may_use(variant.launch.kernel.text, source);
    std::ranges::copy_if(variant.lent_settings, std::back_inserter(settings),
                         [&](const Setting& lent) { return mention_of(lent.name, used) == Mention::none; });
    return macro_flags(settings);
}

}  // namespace tutti::tool
