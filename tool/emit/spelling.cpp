// How names and users' text are spelt in C and in makefiles.

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <stdexcept>

#include "emit/calls.hpp"
#include "ir/extent.hpp"

namespace tutti::tool {

std::string in_glue_folder(std::string_view name) {
    return fmt::format("{}/{}", glue_folder, name);
}

// With the source's own suffix, the compiler takes the glue for the same language.
std::string glue_file(const Unit& unit) {
    return in_glue_folder(unit.name + ".glue" + unit.suffix);
}

// Two libraries of one program may each have an interface of that name.
std::string table_symbol(const Interface& interface, const Options& options) {
    return fmt::format("tutti_{}_table{}", interface.identifier(),
                       options.library ? "_" + hash_of({options.library->name}).substr(0, 8) : "");
}

std::string include_once(const Plan& plan, const Path& file, const Path& folder) {
    const std::string key = hash_of({plan.options.library ? plan.options.library->name : "",
                                     reached_from(plan.application.main_descriptor.parent_path(), file)});
    return fmt::format("\n#ifndef TUTTI_INCLUDED_{0}\n#define TUTTI_INCLUDED_{0}\n{1}#endif\n", key,
                       include_line(file, folder));
}

std::string in_scope_of(const std::string& name, const std::string& text) {
    const std::string scope = scope_of(name);
    return scope.empty()
               ? text
               : in_scope_of(scope, fmt::format("namespace {} {{\n{}}}\n", unqualified(scope), text));
}

std::string wrapper_file(const std::string& interface, const Options& options) {
    return flattened(interface) + "_wrapper." + options.header_extension;
}

std::string include_line(const Path& source, const Path& includers_folder) {
    const std::string path = reached_from(includers_folder, source);
    return path.find('"') == std::string::npos ? "#include \"" + path + "\"\n"
                                               : "#include <" + source.string() + ">\n";
}

bool names_type(const Parameter& parameter, const std::string& template_type) {
    return mention_of(template_type, parameter.type.base) != Mention::none;
}

std::string template_head(const Words& types) {
    return types.empty() ? "" : "template <class " + joined(types, ", class ") + ">\n";
}

std::string template_arguments(const Words& types) {
    return types.empty() ? "" : "<" + joined(types, ", ") + ">";
}

std::string laid_out(const Words& items) {
    constexpr std::size_t longest_line = 72;
    const std::string line = items.empty() ? "void" : joined(items, ", ");
    return line.size() <= longest_line ? line : "\n        " + joined(items, ",\n        ");
}

std::string container_over(const Parameter& parameter, const std::string& name, const std::string& data,
                           const Words& shape) {
    const std::string extents = parameter.container == Container::scalar ? "" : ", " + joined(shape, ", ");
    return fmt::format("    {} {}(nullptr, ({}*){}{});\n", container_type(parameter), name,
                       parameter.type.base, data, extents);
}

std::string container_over_argument(const Parameter& parameter, const std::string& name, std::size_t index) {
    const std::string argument = fmt::format("tutti_arguments[{}].", index);
    Words shape =
        parameter.container == Container::matrix ? Words{"rows", "cols", "row_stride"} : Words{"cols"};
    for (std::string& member : shape) {
        member = fmt::format("(size_t){}{}", argument, member);
    }
    return container_over(parameter, name, argument + "data", shape);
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
    if (word.find('\n') != std::string_view::npos) {
        throw std::runtime_error(fmt::format("make cannot pass on the line break in '{}'; rename it", word));
    }
    return replaced(replaced(shell_quoted(word), "$", "$$"), "#", "$(tutti_hash)");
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
