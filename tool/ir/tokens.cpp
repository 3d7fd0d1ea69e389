#include "ir/tokens.hpp"

#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "ir/limits.hpp"

namespace tutti::tool {
namespace {

bool is_digit(char letter) {
    return std::isdigit(static_cast<unsigned char>(letter)) != 0;
}

bool is_word_letter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::size_t number_length(std::string_view text) {
    const bool is_decimal = !text.starts_with("0x") && !text.starts_with("0X");
    std::size_t end = 1;
    for (; end < text.size(); ++end) {
        const bool signs_exponent = is_decimal && (text[end] == '+' || text[end] == '-') &&
                                    (text[end - 1] == 'e' || text[end - 1] == 'E');
        if (!is_word_letter(text[end]) && text[end] != '.' && text[end] != '\'' && !signs_exponent) {
            break;
        }
    }
    return end;
}

/// One that is never closed ends before its line does.
std::size_t quoted_length(std::string_view text) {
    std::size_t end = 1;
    while (end < text.size() && text[end] != text[0] && text[end] != '\n' && text[end] != '\r') {
        end += text.substr(end).starts_with("\\\r\n") ? 3 : text[end] == '\\' ? 2 : 1;
    }
    return end < text.size() && text[end] == text[0] ? end + 1 : end;
}

Token first_token(std::string_view text) {
    if (is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]))) {
        return {Token::Kind::number, text.substr(0, number_length(text))};
    }
    if (is_word_letter(text[0])) {
        return {Token::Kind::name,
                {text.begin(), std::find_if_not(text.begin(), text.end(), is_word_letter)}};
    }
    if (text[0] == '"' || text[0] == '\'') {
        return {Token::Kind::quoted, text.substr(0, quoted_length(text))};
    }
    const std::string_view pair = text.substr(0, 2);
    const bool is_pair = pair == "::" || pair == "->" || pair == "<<" || pair == ">>";
    return {Token::Kind::sign, is_pair ? pair : text.substr(0, 1)};
}

}  // namespace

std::vector<Token> tokens_of(std::string_view text) {
    std::vector<Token> tokens;
    while (!text.empty()) {
        std::size_t length = 1;
        if (text.starts_with("//")) {
            length = text.find('\n');
        } else if (text.starts_with("/*")) {
            length = std::min(text.find("*/", 2), text.size()) + 2;
        } else if (std::isspace(static_cast<unsigned char>(text[0])) == 0) {
            tokens.push_back(first_token(text));
            length = tokens.back().text.size();
        }
        text.remove_prefix(std::min(length, text.size()));
    }
    return tokens;
}

std::string_view text_at(const std::vector<Token>& tokens, std::size_t index) {
    return index < tokens.size() ? tokens[index].text : std::string_view();
}

int depth_change(std::string_view token) {
    return static_cast<int>(token == "(" || token == "[") - static_cast<int>(token == ")" || token == "]");
}

bool is_identifier(std::string_view text) {
    return !text.empty() && !is_digit(text[0]) && std::all_of(text.begin(), text.end(), is_word_letter);
}

std::string unqualified(std::string_view name) {
    const std::size_t last = name.rfind("::");
    return std::string(last == std::string_view::npos ? name : name.substr(last + 2));
}

std::string scope_of(std::string_view name) {
    const std::size_t last = name.rfind("::");
    return std::string(name.substr(0, last == std::string_view::npos ? 0 : last));
}

std::string flattened(std::string_view name) {
    return replaced(name, "::", "__");
}

std::string name_meant(const std::string& name, const std::string& user,
                       const std::vector<std::string>& known) {
    if (name.starts_with("::")) {
        return name.substr(2);
    }
    for (std::string scope = scope_of(user); !scope.empty(); scope = scope_of(scope)) {
        if (std::string whole = joined({scope, name}, "::"); contains(known, whole)) {
            return whole;
        }
    }
    Words endings = known;
    std::erase_if(endings, [&](const std::string& one) { return !one.ends_with("::" + name); });
    return endings.size() == 1 && !contains(known, name) ? endings[0] : name;
}

std::vector<std::string_view> free_names(std::string_view text) {
    std::vector<std::string_view> names;
    const std::vector<Token> tokens = tokens_of(text);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const std::string_view before = text_at(tokens, i - 1);
        if (tokens[i].kind == Token::Kind::name && before != "." && before != "->" && before != "::") {
            names.push_back(tokens[i].text);
        }
    }
    return names;
}

std::string with_name_replaced(std::string_view text, std::string_view name, std::string_view replacement) {
    std::string result;
    const char* copied = text.data();
    for (const std::string_view found : free_names(text)) {
        if (found == name) {
            result.append(copied, found.begin()).append(replacement);
            copied = found.end();
        }
    }
    return result.append(copied, text.end());
}

std::vector<std::string> type_list(std::string_view text) {
    std::vector<std::string> types;
    std::ptrdiff_t depth = 0;
    for (const std::string& item : comma_separated(text)) {
        if (depth > 0) {
            types.back() += ", " + item;
        } else {
            types.push_back(item);
        }
        depth += std::count(item.begin(), item.end(), '<') - std::count(item.begin(), item.end(), '>');
    }
    return types;
}

std::vector<std::string> comma_separated(std::string_view text) {
    std::vector<std::string> items;
    std::size_t start = 0;
    int depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        depth += depth_change(text.substr(i, 1));
        if (text[i] == ',' && depth == 0) {
            items.push_back(trimmed(text.substr(start, i - start)));
            start = i + 1;
        }
    }
    items.push_back(trimmed(text.substr(start)));
    return items;
}

std::size_t body_after(const std::vector<Token>& tokens, std::size_t name) {
    if (text_at(tokens, name + 1) != "(") {
        return 0;
    }
    std::size_t next = name + 2;
    for (int depth = 1; depth > 0 && next < tokens.size(); ++next) {
        depth += depth_change(tokens[next].text);
        if (depth > most_open_brackets) {
            return 0;
        }
    }
    next += text_at(tokens, next) == "noexcept" ? 1 : 0;
    return text_at(tokens, next) == "{" ? next : 0;
}

Mention mention_of(std::string_view function, std::string_view source) {
    Mentions mentions;
    add_mentions(source, mentions);
    return mentions[unqualified(function)];
}

void add_mentions(std::string_view source, Mentions& mentions) {
    const std::vector<Token> tokens = tokens_of(source);
    bool is_in_pragma = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        // A name in one of our own pragmas is declared by nothing.
        is_in_pragma =
            (tokens[i].text == "tutti" && text_at(tokens, i - 1) == "pragma") ||
            (is_in_pragma && (tokens[i - 1].text == "\\" ||
                              std::count(tokens[i - 1].text.end(), tokens[i].text.begin(), '\n') == 0));
        if (tokens[i].kind == Token::Kind::name && !is_in_pragma) {
            Mention& mention = mentions[std::string(tokens[i].text)];
            mention = std::max(mention, body_after(tokens, i) > 0 ? Mention::defined : Mention::named);
        }
    }
}

}  // namespace tutti::tool
