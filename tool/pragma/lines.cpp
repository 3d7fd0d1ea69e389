#include "pragma/lines.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tutti::tool {
namespace {

class LineReader {
public:
    explicit LineReader(std::shared_ptr<const SourceText> source)
        : source_(std::move(source)), text_(spliced(source_->text)), tokens_(tokens_of(text_)) {}

    std::vector<Pragma> pragmas() {
        std::vector<Pragma> found;
        for (std::size_t i = 0; i + 2 < tokens_.size(); ++i) {
            if (tokens_[i].text == "#" && tokens_[i + 1].text == "pragma" && tokens_[i + 2].text == "tutti") {
                std::size_t end = i + 3;
                while (end < tokens_.size() && !starts_a_line(end)) {
                    ++end;
                }
                found.push_back(read(i, end));
                i = end - 1;
            }
        }
        return found;
    }

private:
    // Blanks stand for each backslash that continues a line, so that offsets stay as they are.
    static std::string spliced(std::string text) {
        // To a compiler, a null byte is a blank, and a lone carriage return ends a line too.
        std::ranges::replace(text, '\0', ' ');
        if (text.find('\n') == std::string::npos) {
            std::ranges::replace(text, '\r', '\n');
        }
        for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 1)) {
            const std::size_t end = text.find_first_not_of(" \t\r", at + 1);
            if (end != std::string::npos && text[end] == '\n') {
                text.replace(at, end + 1 - at, end + 1 - at, ' ');
            }
        }
        return text;
    }

    std::size_t start_of(std::size_t token) const {
        return static_cast<std::size_t>(tokens_[token].text.data() - text_.data());
    }
    std::size_t end_of(std::size_t token) const { return start_of(token) + tokens_[token].text.size(); }
    Location place_of(std::size_t token) const { return {source_, start_of(token)}; }

    // A line break inside a block comment ends no line.
    bool starts_a_line(std::size_t token) const {
        std::string_view gap = std::string_view(text_).substr(0, start_of(token)).substr(end_of(token - 1));
        for (gap.remove_prefix(std::min(gap.find_first_of("/\n"), gap.size())); gap.starts_with("/*");
             gap.remove_prefix(std::min(gap.find_first_of("/\n"), gap.size()))) {
            gap.remove_prefix(std::min(gap.find("*/", 2), gap.size() - 2) + 2);
        }
        return !gap.empty();
    }

    std::string text_between(std::size_t first, std::size_t end) const {
        std::string text;
        for (std::size_t i = first; i < end; ++i) {
            text.append(i > first && start_of(i) > end_of(i - 1) ? " " : "").append(tokens_[i].text);
        }
        return text;
    }

    Pragma read(std::size_t hash, std::size_t end) const {
        Pragma pragma{place_of(hash), end_of(end - 1)};
        for (std::size_t next = hash + 3; next < end && !pragma.fault;) {
            next = tokens_[next].text == "," ? next + 1 : read_clause(next, end, pragma);
        }
        if (pragma.clauses.empty() && !pragma.fault) {
            pragma.fault = {"the pragma says nothing; write 'interface' or 'variant(NAME)'", pragma.where};
        }
        return pragma;
    }

    // Returns the token after it.
    std::size_t read_clause(std::size_t name, std::size_t end, Pragma& pragma) const {
        const std::string word(tokens_[name].text);
        if (tokens_[name].kind != Token::Kind::name) {
            pragma.fault = {fmt::format("'{}' begins no clause; write one such as 'in(x[n])'", word),
                            place_of(name)};
            return end;
        }
        Clause& clause =
            pragma.clauses.emplace_back(Written{word, place_of(name)}, Written{{}, place_of(name)});
        if (name + 1 == end || tokens_[name + 1].text != "(") {
            return name + 1;
        }
        std::size_t next = name + 2;
        for (int depth = 1; next < end; ++next) {
            depth +=
                static_cast<int>(tokens_[next].text == "(") - static_cast<int>(tokens_[next].text == ")");
            if (depth == 0) {
                clause.content = {text_between(name + 2, next), place_of(name + 2)};
                return next + 1;
            }
        }
        pragma.fault = {
            fmt::format("'{}' is never closed; add ')', or continue the line with '\\'", word + "("),
            place_of(name + 1)};
        return end;
    }

    std::shared_ptr<const SourceText> source_;
    std::string text_;
    std::vector<Token> tokens_;
};

}  // namespace

Written Pragma::clause(std::string_view name) const {
    const auto found =
        std::ranges::find_if(clauses, [&](const Clause& one) { return one.name.text == name; });
    return found == clauses.end() ? Written{{}, where} : found->content;
}

std::vector<Pragma> pragmas_in(const std::shared_ptr<const SourceText>& source) {
    const std::string& text = source->text;
    const bool may_have_any =
        text.find("pragma") != std::string::npos && text.find("tutti") != std::string::npos;
    return may_have_any ? LineReader(source).pragmas() : std::vector<Pragma>();
}

Barriers::Barriers(const SourceText& source, const std::vector<Pragma>& pragmas, const Words& signs) {
    const std::string_view text = source.text;
    for (std::size_t i = 0; i < pragmas.size(); ++i) {
        const std::size_t end = i + 1 < pragmas.size() ? pragmas[i + 1].where.offset : text.size();
        for (const Token& token : tokens_of(text.substr(0, end).substr(pragmas[i].end))) {
            if (contains(signs, token.text)) {
                offsets_.push_back(static_cast<std::size_t>(token.text.data() - text.data()));
            }
        }
    }
}

bool Barriers::part(const Pragma& pragma, const Location& later) const {
    const auto next = std::ranges::lower_bound(offsets_, pragma.end);
    return next != offsets_.end() && *next < later.offset;
}

}  // namespace tutti::tool
