// How names and users' text are spelt in C and in makefiles.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "emit/emit.hpp"

namespace tutti::tool {

std::string in_glue_folder(std::string_view name) {
    return fmt::format("{}/{}", glue_folder, name);
}

// With the source's own suffix, the compiler takes the glue for the same language.
std::string glue_file(const Unit& unit) {
    return in_glue_folder(unit.name + ".glue" + unit.source.extension().string());
}

std::string table_symbol(const Interface& interface) {
    return fmt::format("tutti_{}_table", interface.name.text);
}

std::string fill(std::string_view fragment, Blanks blanks) {
    std::string text;
    for (std::size_t at = fragment.find('@'); at != std::string_view::npos; at = fragment.find('@')) {
        text += fragment.substr(0, at);
        fragment.remove_prefix(at + 1);
        const std::string_view name = fragment.substr(0, fragment.find('@'));
        const auto* blank =
            std::find_if(blanks.begin(), blanks.end(), [&](const auto& pair) { return pair.first == name; });
        // A lone @ is make's.
        text += blank == blanks.end() ? "@" : blank->second;
        fragment.remove_prefix(blank == blanks.end() ? 0 : name.size() + 1);
    }
    return text.append(fragment);
}

std::string marked(std::string_view body) {
    return fmt::format("/* {} */\n{}", generated_mark, body);
}

std::string c_string(std::string_view text) {
    std::string literal = "\"";
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        if (byte == '\n') {
            literal += i + 1 < text.size() ? "\\n\"\n    \"" : "\\n";
        } else if (byte == '"' || byte == '\\' || (byte == '?' && literal.back() == '?')) {
            literal += {'\\', text[i]};  // two bare question marks would begin a trigraph
        } else if (byte < ' ' || byte > '~') {
            literal += fmt::format("\\{:03o}", byte);
        } else {
            literal += text[i];
        }
    }
    return literal + '"';
}

std::string make_word(std::string_view word) {
    const bool is_plain = !word.empty() && std::all_of(word.begin(), word.end(), [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("+-./=_,:").find(static_cast<char>(letter)) != std::string_view::npos;
    });
    if (is_plain) {
        return std::string(word);
    }
    if (word.find('\n') != std::string_view::npos) {
        throw std::runtime_error(fmt::format("make cannot pass on the line break in '{}'; rename it", word));
    }
    return "'" + replaced(replaced(replaced(word, "'", "'\\''"), "$", "$$"), "#", "$(tutti_hash)") + "'";
}

std::string make_name(std::string_view path) {
    std::string name;
    for (const char letter : path) {
        if (std::string_view(" #*?[").find(letter) != std::string_view::npos) {
            name += '\\';
        }
        name.append(letter == '$' ? 2 : 1, letter);
    }
    return name;
}

bool is_nameable_in_make(std::string_view path) {
    return path.find_first_of(":;=|%\\\t\r\n") == std::string_view::npos && !path.ends_with(')') &&
           !path.starts_with('~');
}

}  // namespace tutti::tool
