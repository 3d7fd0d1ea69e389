// Each source is compiled through a file that includes it, and appends trampolines and definitions of
// wrappers.

#include <fmt/core.h>

#include "compose/commands.hpp"
#include "emit/calls.hpp"
#include "ir/files.hpp"

namespace tutti::tool {
namespace {

constexpr std::string_view removed_from_cuda = R"(/* CUDA 13 dropped this old name. */
#if CUDART_VERSION >= 13000
#define cudaThreadSynchronize cudaDeviceSynchronize
#endif

)";

// A project's rules of style are for its own code.
constexpr std::string_view own_style = R"(
#ifndef __CUDACC__
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wunknown-warning-option"
#pragma GCC diagnostic ignored "-Wcast-qual"
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wdeclaration-after-statement"
#pragma GCC diagnostic ignored "-Wold-style-cast"
#pragma GCC diagnostic ignored "-Wredundant-decls"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wuseless-cast"
#pragma GCC diagnostic ignored "-Wzero-as-null-pointer-constant"
#endif
)";

constexpr std::string_view wrapper_needs = R"(#include <tutti/numbers.h>
#include <tutti/platform.h>
#include <tutti/region.h>

)";

// Macros in lower case, such as `rows`, from a source, its flags or its tunables would replace the names in
// our headers.
std::string support_for(const Unit& unit, std::string_view more_includes) {
    std::set<std::string> macros;
    const auto add = [&](std::string_view name) {
        if (is_identifier(name) && !name.starts_with('_') && !name.ends_with("_t") &&
            name == lower_case(name)) {
            macros.emplace(name);
        }
    };
    for (const std::string& definition : option_values(unit.flags, "-D")) {
        add(definition.substr(0, definition.find('=')));
    }
    for (const ProjectFile& file : unit.files) {
        const std::vector<Token> tokens = tokens_of(file.text);
        for (std::size_t i = 2; i < tokens.size(); ++i) {
            if (tokens[i - 2].text == "#" && tokens[i - 1].text == "define") {
                add(tokens[i].text);
            }
        }
    }
    std::string hidden;
    std::string restored;
    for (const std::string& name : macros) {
        hidden += fmt::format("#pragma push_macro(\"{0}\")\n#undef {0}\n", name);
        restored += fmt::format("#pragma pop_macro(\"{}\")\n", name);
    }
    return "\n" + hidden + std::string(more_includes) + "#include \"support.h\"\n" + restored;
}

struct Appendix {
    Words headers;
    std::string trampolines;
    std::string definitions;
};

std::vector<Appendix> appendices_of(const Plan& plan) {
    std::vector<Appendix> appendices(plan.units.size());
    for (const Entry& entry : plan.entries) {
        const Unit& unit = plan.units[entry.unit];
        appendices[entry.unit].trampolines += entry.definition + trampoline_of(entry, unit.language);
        if (const Path* header = header_needed_by(entry, unit)) {
            add_once(appendices[entry.unit].headers, include_once(plan, *header, plan.folder / glue_folder));
        }
    }
    for (const Interface& interface : plan.application.interfaces) {
        if (const std::optional<Declaration>& declared = interface.declaration) {
            for (const Source& source : declared->code.sources) {
                appendices[source.unit].definitions += definition_of(plan, interface);
            }
        }
    }
    return appendices;
}

std::string source_of(const Plan& plan, const Unit& unit) {
    const Path folder = plan.folder / glue_folder;
    if (unit.is_edited) {
        return fmt::format("#line 1 {}\n{}\n{}\n", c_string(unit.source.string()), unit.files[0].text,
                           own_lines_again);
    }
    // A wrapper that follows must not include it again.
    return is_header(unit.source) ? include_once(plan, unit.source, folder)
                                  : include_line(unit.source, folder);
}

}  // namespace

void emit_units(const Plan& plan, Files& files) {
    const std::vector<Appendix> appendices = appendices_of(plan);
    for (std::size_t i = 0; i < plan.units.size(); ++i) {
        const Unit& unit = plan.units[i];
        const auto& [headers, trampolines, definitions] = appendices[i];
        // The source comes before any header of ours, since it may set feature macros.
        std::string text(unit.language == Language::cuda ? removed_from_cuda : "");
        text += source_of(plan, unit) + joined(headers, "");
        if (!trampolines.empty() || !definitions.empty()) {
            text.append(own_style)
                .append(support_for(unit, definitions.empty() ? "" : wrapper_needs))
                .append(trampolines)
                .append(definitions);
        }
        files[glue_file(unit)] = with_lines_counted(marked(text), glue_file(unit));
    }
}

}  // namespace tutti::tool
