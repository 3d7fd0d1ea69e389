// Just enough of C's lexical rules to take apart a type or an extent, and to look for a name in a source.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tutti::tool {

struct Token {
    enum class Kind { name, number, quoted, sign };
    Kind kind;
    std::string_view text;  ///< points into what was split
};

/// Comments and blanks are dropped.
std::vector<Token> tokens_of(std::string_view text);

/// The text of tokens[index], or an empty one beyond either end.
std::string_view text_at(const std::vector<Token>& tokens, std::size_t index);

/// 1 for a round or square bracket that opens, -1 for one that closes, and otherwise zero.
int depth_change(std::string_view token);

bool is_identifier(std::string_view text);

/// Of a name such as "a::b::f": "f", then "a::b", then "a__b__f" for symbols and files.
std::string unqualified(std::string_view name);
std::string scope_of(std::string_view name);
std::string flattened(std::string_view name);

/// The one of `known` that `name` means where `user` is declared, as C++ would look it up, or else the only
/// one that ends so. With neither, the name as it is.
std::string name_meant(const std::string& name, const std::string& user,
                       const std::vector<std::string>& known);

/// The names in a scrap of C that stand by themselves: no members, and no parts of a qualified name.
std::vector<std::string_view> free_names(std::string_view text);

/// Replaces such a name wherever it stands.
std::string with_name_replaced(std::string_view text, std::string_view name, std::string_view replacement);

/// Splits at the commas outside all brackets, those of templates too.
std::vector<std::string> type_list(std::string_view text);

/// Splits at the commas outside brackets, and trims each item.
std::vector<std::string> comma_separated(std::string_view text);

/// The index of the brace that opens a body, if tokens[name] begins a function's definition; otherwise zero.
std::size_t body_after(const std::vector<Token>& tokens, std::size_t name);

enum class Mention { none, named, defined };

/// How a source speaks of a function, to judge by its text alone.
Mention mention_of(std::string_view function, std::string_view source);

/// Likewise for every name at once. What `mentions` holds already is kept unless the source says more.
using Mentions = std::map<std::string, Mention, std::less<>>;
void add_mentions(std::string_view source, Mentions& mentions);

}  // namespace tutti::tool
