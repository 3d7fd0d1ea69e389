#include "gather/database.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compose/commands.hpp"
#include "ir/files.hpp"

namespace tutti::tool {
namespace {

using Json = nlohmann::json;

// Older versions of CMake double a dollar sign there, as they would for make.
Words words_of(const std::string& command) {
    return shell_words(replaced(command, "\\$$", "\\$"));
}

Words with_response_files_read(const Words& words, const Path& folder) {
    Words result;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const bool follows = words[i] == "--options-file" && i + 1 < words.size();
        if (!follows && !words[i].starts_with('@')) {
            result.push_back(words[i]);
        } else if (const Path file = folder / (follows ? words[++i] : words[i].substr(1));
                   file.extension() != ".modmap") {
            append(result, shell_words(read_file(file)));
        }
    }
    return result;
}

// Appends an option that names a path, if words[next] is one.
bool take_path_option(const Words& words, std::size_t& next, const Path& folder, Words& flags) {
    for (const std::string option : {"-isystem", "-iquote", "-idirafter", "-include", "-imacros", "-I"}) {
        if (!words[next].starts_with(option) || words[next] == "-include-pch") {
            continue;
        }
        std::string value = words[next].substr(option.size());
        value = value.empty() && next + 1 < words.size() ? words[++next]
                                                         : value.substr(value.starts_with('=') ? 1 : 0);
        // A header that is not there is looked for on the include path.
        value = first_existing(value, {folder}).value_or(value);
        append(flags, option == "-I" ? Words{option + value} : Words{option, value});
        return true;
    }
    return false;
}

Compilation compilation_of(const Words& words, const Path& folder, const Path& file) {
    Compilation result{.file = file, .compiler = {}, .flags = {}};
    const auto is_input = [&](const std::string& word) {
        return Path(word).filename() == file.filename() && !word.starts_with('-');
    };
    std::size_t next = 0;
    for (; next < words.size() && !words[next].starts_with('-') && !is_input(words[next]); ++next) {
        result.compiler.push_back(words[next]);
    }
    for (; next < words.size(); ++next) {
        const std::string& word = words[next];
        if (contains({"-o", "-MF", "-MT", "-MQ"}, word)) {
            ++next;
        } else if (!contains({"-c", "-MD", "-MMD", "-MP", "--", "-fmodules-ts"}, word) && !is_input(word) &&
                   !word.starts_with("-fmodule-mapper") && !word.starts_with("-fdeps-") &&
                   !take_path_option(words, next, folder, result.flags)) {
            result.flags.push_back(word);
        }
    }
    result.language = language_of(file, result.compiler, as_flags(result.flags));
    return result;
}

bool has_output_in(const Words& words, const std::string& object_folder) {
    const auto option = std::ranges::find(words, "-o");
    return object_folder.empty() ||
           (words.end() - option > 1 && option[1].find(object_folder) != std::string::npos);
}

}  // namespace

std::vector<Compilation> read_database(const Path& file, const std::string& object_folder) {
    std::vector<Compilation> compilations;
    try {
        for (const Json& entry : Json::parse(read_file(file)).get<std::vector<Json>>()) {
            const Path folder = file.parent_path() / entry.at("directory").get<std::string>();
            const Path source = folder / entry.at("file").get<std::string>();
            const Words words =
                entry.contains("arguments") ? entry["arguments"].get<Words>() : words_of(entry.at("command"));
            if (is_compilable(source) && has_output_in(words, object_folder)) {
                compilations.push_back(
                    compilation_of(with_response_files_read(words, folder), folder, settled(source)));
            }
        }
    } catch (const Json::exception& fault) {
        throw std::runtime_error(
            fmt::format("'{}' is no compilation database ({}); have the build write it again", shown(file),
                        fault.what()));
    }
    return compilations;
}

Path database_near(const Path& source) {
    for (Path folder = source.parent_path();; folder = folder.parent_path()) {
        const std::optional<Path> found = first_existing("compile_commands.json", {folder, folder / "build"});
        if (found || !folder.has_relative_path()) {
            return found.value_or("");
        }
    }
}

}  // namespace tutti::tool
