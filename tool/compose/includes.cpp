#include "compose/includes.hpp"

#include <algorithm>

#include "compose/commands.hpp"

namespace tutti::tool {
namespace {

std::string source_text(const Path& file) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    const std::string text = read_file(file);
    return text.starts_with(byte_order_mark) ? text.substr(byte_order_mark.size()) : text;
}

// "include <x>" for "  # include <x>", and empty for a line that is no directive.
std::string directive_in(std::string_view line) {
    const std::string text = trimmed(line);
    return text.starts_with('#') ? trimmed(text.substr(1)) : std::string();
}

// What follows the keyword, if the line is that directive.
std::string operand_of(std::string_view keyword, std::string_view line) {
    const std::string directive = directive_in(line);
    return directive.starts_with(keyword) ? trimmed(directive.substr(keyword.size())) : std::string();
}

// `spelt` starts with a name in quotes or angle brackets, or else names no header.
std::optional<Path> find_header(const std::string& spelt, const Path& includer, const IncludePath& path) {
    if (!spelt.starts_with('"') && !spelt.starts_with('<')) {
        return std::nullopt;
    }
    const std::string name = spelt.substr(1, spelt.find_first_of("\">", 1) - 1);
    Words searched = spelt[0] == '"' ? Words{includer.parent_path(), path.output} : Words{};
    for (const std::string& folder : path.folders) {
        if (!folder.starts_with("/usr/include") && !folder.starts_with("/usr/local/include") &&
            !folder.starts_with("/usr/local/cuda") && !folder.starts_with("/usr/lib")) {
            searched.push_back(folder);
        }
    }
    for (const std::string& folder : searched) {
        if (std::error_code unreachable; std::filesystem::is_regular_file(Path(folder) / name, unreachable)) {
            return settled(Path(folder) / name);
        }
    }
    return std::nullopt;
}

// `barred` holds the files being pasted, which would never end, and those that say `#pragma once`.
void paste(const Path& file, const IncludePath& path, std::set<Path>& barred, std::string& result) {
    if (!barred.insert(file).second) {
        return;
    }
    bool is_once = false;
    const std::string text = source_text(file);
    for (const std::string_view line : lines_of(text)) {
        if (const auto header = find_header(operand_of("include", line), file, path)) {
            paste(*header, path, barred, result);
        } else if (directive_in(line) == "pragma once") {
            is_once = true;
        } else {
            result.append(line).append("\n");
        }
    }
    if (!is_once) {
        barred.erase(file);
    }
}

// Splits "NAME rest", or "NAME=rest".
std::pair<std::string, std::string> macro_in(const std::string& text) {
    const std::size_t end = text.find_first_of(" \t=/");
    return {text.substr(0, end), end == std::string::npos ? "" : trimmed(text.substr(end + 1))};
}

class HeaderSearch {
public:
    HeaderSearch(const Path& source, IncludePath path) : path_(std::move(path)), found_{source} {
        for (const char* option : {"-isystem", "-idirafter"}) {
            for (const std::string& folder : option_values(path_.flags, option)) {
                path_.folders.push_back(settled(path_.output / folder));
            }
        }
        for (const char* option : {"-include", "-imacros"}) {
            for (const std::string& name : option_values(path_.flags, option)) {
                follow('"' + name + '"', path_.output / "");
            }
        }
        for (const std::string& definition : option_values(path_.flags, "-D")) {
            macros_.insert(macro_in(definition));
        }
    }

    std::vector<ProjectFile> files() {
        std::vector<ProjectFile> files;
        for (std::size_t i = 0; i < found_.size(); ++i) {
            if (ProjectFile file{found_[i], source_text(found_[i])}; i == 0 || !is_generated(file.text)) {
                read(files.emplace_back(std::move(file)));
            }
            if (i + 1 == found_.size()) {
                follow_macros();
            }
        }
        return files;
    }

private:
    void follow(const std::string& spelt, const Path& includer) {
        if (const auto header = find_header(spelt, includer, path_);
            header && std::ranges::count(found_, *header) == 0) {
            found_.push_back(*header);
        }
    }

    void read(const ProjectFile& file) {
        for (const std::string_view line : lines_of(file.text)) {
            if (const std::string included = operand_of("include", line); !included.empty()) {
                follow(included, file.path);
                computed_.emplace_back(macro_in(included).first, file.path);
            } else if (const std::string definition = operand_of("define", line); !definition.empty()) {
                macros_.insert(macro_in(definition));
            }
        }
    }

    void follow_macros() {
        for (const auto& [macro, includer] : computed_) {
            for (auto [one, end] = macros_.equal_range(macro); one != end; ++one) {
                follow(one->second, includer);
            }
        }
    }

    IncludePath path_;
    std::vector<Path> found_;
    std::multimap<std::string, std::string> macros_;
    std::vector<std::pair<std::string, Path>> computed_;  ///< what may be `#include MACRO`, and where
};

}  // namespace

std::vector<ProjectFile> project_files(const Path& source, const IncludePath& path) {
    return HeaderSearch(source, path).files();
}

std::string with_headers_inlined(const std::vector<Path>& kernels, const IncludePath& path) {
    std::string result;
    std::set<Path> barred;
    for (const Path& kernel : kernels) {
        paste(kernel, path, barred, result);
    }
    return result;
}

}  // namespace tutti::tool
