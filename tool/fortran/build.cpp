// How a program's Fortran sources are compiled, and in which order.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "compose/commands.hpp"
#include "compose/link.hpp"
#include "fortran/fortran.hpp"
#include "fortran/procedures.hpp"
#include "ir/files.hpp"

namespace tutti::tool {
namespace {

constexpr std::size_t mark_column = 5;
constexpr std::size_t fixed_columns = 72;

bool has_fixed_form(const Source& source) {
    const Words flags = shell_words(source.command.flags.text);
    return contains(flags, "-ffixed-form") ||
           (!contains(flags, "-ffree-form") &&
            contains({".f", ".for", ".ftn", ".fpp"}, lower_case(source.file.extension().string())));
}

// A tab among the first columns skips to the statement, or to the mark if a digit other than 0 follows it.
std::string in_fixed_columns(std::string_view line) {
    std::string text(line);
    if (const std::size_t tab = line.find_first_not_of(" 0123456789");
        tab <= mark_column && line[tab] == '\t') {
        const bool has_mark = line.find_first_of("123456789", tab) == tab + 1;
        text.replace(tab, 1, mark_column - tab + (has_mark ? 0 : 1), ' ');
    }
    return text.substr(0, fixed_columns);
}

// Without its comment, and with each ';' between statements as a line end. `quote` is that of an open string,
// which may go on in the next line.
std::string code_of(std::string line, char& quote) {
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (quote != 0) {
            quote = line[at] == quote ? '\0' : quote;
        } else if (line[at] == '!') {
            line.resize(at);
        } else if (line[at] == ';') {
            line[at] = '\n';
        } else if (line[at] == '"' || line[at] == '\'') {
            quote = line[at];
        }
    }
    return line;
}

// Without comments and continuation marks. A statement that OpenMP's sentinel hides counts too.
Words statements_in(std::string_view text, bool is_fixed) {
    Words statements;
    bool goes_on = false;
    bool was_full = false;
    char quote = 0;
    for (const std::string_view whole : lines_of(text)) {
        std::string line = replaced(is_fixed ? in_fixed_columns(whole) : std::string(whole), "!$ ", "   ");
        if (is_fixed && !line.empty() && std::string_view("cC*").find(line[0]) != std::string_view::npos) {
            continue;
        }
        if (is_fixed && line.find_first_not_of(' ') == mark_column && line[mark_column] != '0') {
            line[mark_column] = '&';
            goes_on = true;
        }
        if (const std::string start = trimmed(line); start.empty() || start[0] == '!') {
            continue;
        }
        quote = goes_on ? quote : '\0';
        line = code_of(line, quote);
        // Fixed form pads a line with blanks, so only a full one can end in the middle of a name.
        const bool needs_blank =
            is_fixed && !std::exchange(was_full, line.size() == fixed_columns && line.back() != ' ');
        line = trimmed(line);
        if (!goes_on || statements.empty()) {
            statements.emplace_back();
        }
        goes_on = line.ends_with('&') && line.size() > 1;
        line.resize(line.size() - (goes_on ? 1 : 0));
        statements.back() += line.starts_with('&') ? (needs_blank ? " " : "") + line.substr(1) : " " + line;
    }
    const std::string all = joined(statements, "\n");
    const std::vector<std::string_view> lines = lines_of(all);
    return {lines.begin(), lines.end()};
}

// Every branch of a conditional counts.
class ModuleScanner {
public:
    ModuleScanner(const Source& source, const Words& folders)
        : is_fixed_(has_fixed_form(source)), folders_(folders.begin(), folders.end()) {
        folders_.insert(folders_.begin(), source.file.parent_path());
        scan(source.file);
    }

    Words defined;  ///< a submodule as "ancestor:name"
    Words used;
    std::set<Path> files;

private:
    void scan(const Path& file) {
        if (!files.insert(file).second) {
            return;
        }
        for (const std::string& statement : statements_in(read_file(file), is_fixed_)) {
            const Words words = fortran_words(lower_case(statement));
            if (words.size() < 2) {
                continue;
            }
            if (words[0] == "module" && words.size() == 2) {
                defined.push_back(words[1]);
            } else if (words[0] == "submodule" && words.size() > 2) {
                defined.push_back(words[1] + ":" + words.back());
                used.push_back(words.size() > 3 ? words[1] + ":" + words[2] : words[1]);
            } else if (words[0] == "use" && statement.find('=') >= statement.find(',')) {
                used.push_back(words[1] == "non_intrinsic" && words.size() > 2 ? words[2] : words[1]);
            } else if (words[0] == "include") {
                follow(statement, file);
            }
        }
    }

    void follow(const std::string& statement, const Path& includer) {
        const std::size_t start = statement.find_first_of("'\"<") + 1;
        const std::string name = statement.substr(start, statement.find_first_of("'\">", start) - start);
        std::vector<Path> folders = folders_;
        folders.insert(folders.begin(), includer.parent_path());
        if (const std::optional<Path> found = first_existing(name, folders);
            found && std::filesystem::is_regular_file(*found)) {
            scan(settled(*found));
        }
    }

    bool is_fixed_;
    std::vector<Path> folders_;
};

}  // namespace

void set_fortran_apart(Application& application) {
    Code& code = application.code;
    for (const Source& source : code.sources) {
        if (is_fortran(source.file) && source.is_compiled &&
            std::ranges::count(application.fortran_sources, source.file, &Source::file) == 0) {
            application.fortran_sources.push_back(source);
        }
    }
    std::erase_if(code.sources, [](const Source& source) { return is_fortran(source.file); });
}

void check_fortran_sources(const Plan& plan, Diagnostics& diagnostics) {
    const auto refuse = [&](const std::vector<Source>& sources, std::string_view reason) {
        for (const Source& source : sources) {
            if (is_fortran(source.file) && source.is_compiled) {
                diagnostics.error(source.where,
                                  fmt::format("'{}' is Fortran, {}", shown(source.file), reason));
            }
        }
    };
    constexpr std::string_view only_calls =
        "which can only call components; list it among the program's sources";
    for (const Interface& interface : plan.application.interfaces) {
        refuse(interface.training_code.sources, only_calls);
        for (const Variant& variant : interface.variants) {
            refuse(variant.code.sources, only_calls);
        }
    }
    if (plan.options.library) {
        refuse(plan.application.fortran_sources,
               plan.is_for_cmake() ? "which CMake compiles; give it to the target instead"
                                   : "which a library does not hold; compile it in your own makefile");
    }
}

bool has_fortran_callers(const Plan& plan) {
    return plan.options.library ? plan.options.library->has_fortran
                                : !plan.application.fortran_sources.empty();
}

void list_fortran_units(Plan& plan, Diagnostics& diagnostics) {
    const std::vector<Source>& sources = plan.application.fortran_sources;
    const Code& code = plan.application.code;
    std::vector<FortranUnit>& units = plan.fortran_units;
    if (sources.empty()) {
        return;
    }
    // Only the compiler that wrote a module can read it.
    const Words compiler = fortran_compiler_of(sources[0], code);
    units = {{"tutti-runtime", plan.folder / runtime_module_file, {}, compiler},
             {"tutti-components", plan.folder / components_module_file, {}, compiler}};
    for (FortranUnit& unit : units) {
        unit.files = {unit.source};
    }
    std::map<std::string, std::size_t> providers = {{"tutti", 0}, {"components", 1}};
    std::vector<Words> uses = {{}, {"tutti"}};
    const std::size_t generated_count = units.size();
    for (const Source& source : sources) {
        std::string name = source.file.stem();
        std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
        FortranUnit unit{fmt::format("{}-fortran", name),
                         source.file,
                         source.where,
                         fortran_compiler_of(source, code),
                         source.command.flags.text,
                         include_folders_of(source, code)};
        if (std::ranges::count(units, unit.name, &FortranUnit::name) > 0) {
            unit.name += std::to_string(units.size());
        }
        if (!is_installed(unit.compiler)) {
            diagnostics.error(source.command.compiler.where,
                              fmt::format("'{}' needs the compiler '{}'; put it on PATH, or name another",
                                          shown(source.file), unit.compiler[0]));
        }
        const ModuleScanner scanned(source, unit.include_folders);
        for (const std::string& module : scanned.defined) {
            if (providers.try_emplace(module, units.size()).first->second < generated_count) {
                diagnostics.error(source.where,
                                  fmt::format("'{}' defines the module '{}', and so does Tutti; rename it",
                                              shown(source.file), module));
            }
        }
        unit.files = scanned.files;
        plan.inputs.insert(scanned.files.begin(), scanned.files.end());
        units.push_back(std::move(unit));
        uses.push_back(scanned.used);
    }
    for (std::size_t i = 0; i < units.size(); ++i) {
        for (const std::string& module : uses[i]) {
            if (const auto found = providers.find(module); found != providers.end() && found->second != i) {
                add_once(units[i].follows, units[found->second].name);
            }
        }
    }
}

}  // namespace tutti::tool
