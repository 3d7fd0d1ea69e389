// Markup, as a type of its own. Text becomes markup only through html(), which escapes it, so no name can
// turn into an element.
#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <type_traits>

#include "support/quantities.hpp"

namespace tutti::tool::report {

struct Html {
    std::string markup;

    Html& operator+=(const Html& more) {
        markup += more.markup;
        return *this;
    }
    bool empty() const { return markup.empty(); }
};

/// With U+FFFD in place of bytes that make no character.
std::string as_utf8(std::string_view text);

/// Fit for an element's text, and for an attribute in double quotes. Control characters are spelt out.
std::string escaped(std::string_view text);

template <class Value>
auto as_markup(const Value& value) {
    if constexpr (std::is_same_v<Value, Html>) {
        return std::string_view(value.markup);
    } else if constexpr (std::is_arithmetic_v<Value>) {
        return value;
    } else {
        return escaped(value);
    }
}

/// As fmt::format, with every argument escaped that is not Html already.
template <class... Values>
Html html(fmt::format_string<decltype(as_markup(std::declval<Values>()))...> pattern,
          const Values&... values) {
    return {fmt::format(pattern, as_markup(values)...)};
}

// Figures in running text.

using runtime::bytes_text;

/// Such as "12,345".
std::string count_text(double count);
/// Such as "1 call" and "12,345 calls".
std::string count_text(double count, std::string_view noun);
/// Such as "0.4%" and "80%". Only the whole is "100%".
std::string share_text(double share);
/// With an ellipsis for what lies beyond that many bytes.
std::string clipped(const std::string& text, std::size_t most_bytes);

}  // namespace tutti::tool::report
