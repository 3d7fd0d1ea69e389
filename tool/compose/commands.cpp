#include "compose/commands.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "ir/files.hpp"

namespace tutti::tool {
namespace {

// A launcher such as ccache may stand before the compiler.
template <class Test>
bool any_program(const Words& compiler, Test test) {
    return std::any_of(compiler.begin(), compiler.end(), [&](const std::string& word) {
        return !word.starts_with('-') && test(Path(word).filename().string());
    });
}

}  // namespace

Words command_words(const Written& compiler, const Code& code) {
    if (compiler.text.find('/') != std::string::npos) {
        if (const auto program = first_existing(compiler.text, code.search_folders)) {
            return {*program};
        }
    }
    return shell_words(compiler.text);
}

Words compiler_of(const Source& source, const Code& code) {
    if (Words named = command_words(source.command.compiler, code); !named.empty()) {
        return named;
    }
    const Path suffix = source.name_for_compiler().extension();
    return {suffix == ".c" ? "$(CC)" : suffix == ".cu" ? "$(NVCC)" : "$(CXX)"};
}

bool is_compiler_variable(const std::string& word) {
    return word.starts_with("$(") || word.starts_with("${");
}

bool is_installed(const Words& compiler) {
    if (compiler[0] == "$(NVCC)") {
        return find_program("nvcc").has_value();
    }
    return is_compiler_variable(compiler[0]) || find_program(compiler[0]);
}

bool is_nvcc(const Words& compiler) {
    return any_program(compiler, [](const std::string& name) { return name == "nvcc" || name == "$(NVCC)"; });
}

bool is_cxx_driver(const Words& compiler) {
    return any_program(compiler, [](const std::string& name) {
        return name.find("++") != std::string::npos || name.ends_with("cxx") || name.ends_with("CXX)") ||
               name.ends_with("CXX}") || contains({"CC", "mpiCC", "icpc", "icpx"}, name);
    });
}

Words mpi_include_folders(const Words& compiler) {
    const char* chosen = compiler.empty()          ? nullptr
                         : compiler[0] == "$(CC)"  ? std::getenv("CC")
                         : compiler[0] == "$(CXX)" ? std::getenv("CXX")
                                                   : nullptr;
    static std::map<std::string, Words> known;
    for (const std::string& word : chosen != nullptr ? shell_words(chosen) : compiler) {
        if (!word.starts_with('-') && Path(word).filename().string().starts_with("mpi") &&
            find_program(word)) {
            const auto [wrapper, is_new] = known.try_emplace(word);
            return is_new ? wrapper->second = option_values(printed_by({word, "-show"}), "-I")
                          : wrapper->second;
        }
    }
    return {};
}

Language language_of(const Path& file, const Words& compiler, const std::string& flags) {
    if (const Words forced = option_values(flags, "-x"); !forced.empty()) {
        return forced.back() == "c"              ? Language::c
               : forced.back().starts_with("cu") ? Language::cuda
                                                 : Language::cxx;
    }
    if (file.extension() == ".cu") {
        return Language::cuda;
    }
    return file.extension() == ".c" && !is_cxx_driver(compiler) ? Language::c : Language::cxx;
}

Language language_of(const Source& source, const Code& code) {
    return language_of(source.name_for_compiler(), compiler_of(source, code), source.command.flags.text);
}

Source bare_source(const Plan& plan, Language language) {
    return {.file = plan.toolchain.prefix / "include/tutti/glue.h",
            .where = {},
            .is_compiled = true,
            .command = plan.own_commands.at(language),
            .glue_suffix = suffix_of(language),
            .has_build_flags = true};
}

bool enables_openmp(const std::string& flags) {
    // nvcc's spellings put the host compiler's options after an equals sign, or between commas.
    const Words words = shell_words(replaced(replaced(replaced(flags, "=", " "), ",", " "), "\"", " "));
    return contains(words, "-fopenmp") || contains(words, "-qopenmp") || contains(words, "-fiopenmp");
}

std::string as_flags(const Words& words) {
    Words quoted;
    for (const std::string& word : words) {
        quoted.push_back(replaced(shell_quoted(word), "$", "$$"));
    }
    return joined(quoted, " ");
}

Words option_values(const std::string& flags, std::string_view option) {
    Words values;
    const Words words = shell_words(replaced(flags, "$$", "$"));
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (words[i] == option && i + 1 < words.size()) {
            values.push_back(words[++i]);
        } else if (words[i].starts_with(option)) {
            values.push_back(words[i].substr(option.size()));
        }
    }
    return values;
}

Words folders_in(const std::string& flags, const Words& options, const Code& code) {
    Words folders;
    for (const std::string& option : options) {
        for (const std::string& value : option_values(flags, option)) {
            // A folder such as "." exists from every start, and the file may be in any of them.
            for (const Path& start : code.search_folders) {
                if (std::error_code unreachable; std::filesystem::exists(start / value, unreachable)) {
                    add_once(folders, settled(start / value));
                }
            }
        }
    }
    return folders;
}

Words include_folders_of(const Source& source, const Code& code) {
    return folders_in(source.command.flags.text, {"-I", "-iquote"}, code);
}

}  // namespace tutti::tool
