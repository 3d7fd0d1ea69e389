#include "compose/includes.hpp"

#include <algorithm>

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

std::optional<Path> included_by(std::string_view line, const Path& includer, const IncludePath& path) {
    const std::string directive = directive_in(line);
    const std::size_t open = directive.find_first_of("\"<");
    if (open == std::string::npos || trimmed(directive.substr(0, open)) != "include") {
        return std::nullopt;
    }
    const std::string name = directive.substr(open + 1, directive.find_first_of("\">", open + 1) - open - 1);
    Words searched = directive[open] == '"' ? Words{includer.parent_path(), path.output} : Words{};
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
        if (const auto header = included_by(line, file, path)) {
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

}  // namespace

std::vector<ProjectFile> project_files(const Path& source, const IncludePath& path) {
    std::vector<ProjectFile> files;
    std::vector<Path> pending = {source};
    for (std::size_t i = 0; i < pending.size(); ++i) {
        ProjectFile file{pending[i], source_text(pending[i])};
        if (i > 0 && is_generated(file.text)) {
            continue;
        }
        for (const std::string_view line : lines_of(file.text)) {
            const auto header = included_by(line, file.path, path);
            if (header && std::find(pending.begin(), pending.end(), *header) == pending.end()) {
                pending.push_back(*header);
            }
        }
        files.push_back(std::move(file));
    }
    return files;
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
