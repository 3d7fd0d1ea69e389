#include "rewrite/editing.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace tutti::tool {
namespace {

class Editor {
public:
    Editor(const std::string& text, const Proposals& proposals, Language language)
        : text_(text),
          regions_(proposals.regions),
          is_c_(language == Language::c),
          line_break_(text.find("\r\n") != std::string::npos ? "\r\n" : "\n") {
        add_mentions(text, mentions_);
    }

    std::string edited(std::size_t from, std::size_t to, int depth) {
        std::string result;
        while (next_ < regions_.size() && regions_[next_].begin < to) {
            const ProposedRegion& region = regions_[next_++];
            const std::size_t end = std::min(with_trailing_comment(region.end), to);
            result += text_.substr(from, region.begin - from);
            result += wrapped(region, edited(region.begin, end, depth + 1), name_at(depth));
            from = end;
        }
        return result + text_.substr(from, to - from);
    }

    // After the last plain #include that comes before any code, and before any macro that could replace our
    // names.
    std::size_t place_for_include() const {
        constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
        std::size_t place = text_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
        const std::vector<Token> tokens = tokens_of(std::string_view(text_).substr(place));
        std::size_t line_end = 0;
        int conditions = 0;
        for (std::size_t i = 0; i < tokens.size(); ++i) {
            const auto offset = static_cast<std::size_t>(tokens[i].text.data() - text_.data());
            if (offset >= line_end && (tokens[i].text != "#" || (text_at(tokens, i + 1) == "define" &&
                                                                 !text_at(tokens, i + 2).starts_with('_')))) {
                break;
            }
            if (offset >= line_end || tokens[i].text == "\\") {
                line_end = std::min(text_.find('\n', offset), text_.size());
                line_end = tokens[i].text == "\\" ? std::min(text_.find('\n', line_end + 1), text_.size())
                                                  : line_end;
            }
            const std::string_view directive = tokens[i].text == "#" ? text_at(tokens, i + 1) : "";
            conditions +=
                static_cast<int>(directive.starts_with("if")) - static_cast<int>(directive == "endif");
            const std::string_view line = std::string_view(text_).substr(offset, line_end - offset);
            const bool ends_in_comment =
                line.find("/*") != std::string_view::npos && line.find("*/") == std::string_view::npos;
            place = directive == "include" && conditions == 0 && !ends_in_comment ? line_end + 1 : place;
        }
        return place;
    }

    const std::string& line_break() const { return line_break_; }

private:
    std::size_t with_trailing_comment(std::size_t end) const {
        const std::size_t line_end = std::min(text_.find_first_of("\r\n", end), text_.size());
        const std::string rest = trimmed(text_.substr(end, line_end - end));
        return tokens_of(rest).empty() && (rest.starts_with("//") || rest.ends_with("*/")) ? line_end : end;
    }

    std::string name_at(int depth) const {
        for (int number = 1;; ++number) {
            std::string name = number == 1 ? "region" : fmt::format("region_{}", number);
            if (!mentions_.contains(name) && depth-- == 0) {
                return name;
            }
        }
    }

    std::string indent_at(std::size_t offset) const {
        const std::size_t start = offset == 0 ? 0 : text_.rfind('\n', offset - 1) + 1;
        return text_.substr(start, text_.find_first_not_of(" \t", start) - start);
    }

    // One level, as the first indented line of code has it.
    std::string step_at(std::size_t offset) const {
        const std::string indent = indent_at(offset);
        const std::string next = indent_at(std::min(text_.find('\n', offset), text_.size() - 1) + 1);
        return indent.starts_with('\t')      ? "\t"
               : next.size() > indent.size() ? next.substr(indent.size())
               : indent.size() == 2          ? "  "
                                             : "    ";
    }

    Words opening_of(const ProposedRegion& region, const std::string& name) const {
        Words items;
        for (const auto& [pointer, count, counts_bytes] : region.arrays) {
            const std::string factor =
                count.find_first_of("+-/%<>?&|^=") == std::string::npos ? count : "(" + count + ")";
            items.push_back(
                !is_c_ ? fmt::format("{}{}, {}", counts_bytes ? "(const char*)" : "", pointer, count)
                       : fmt::format("tutti_region_add({}, {}, {});", name, pointer,
                                     counts_bytes ? count : fmt::format("{} * sizeof *{}", factor, pointer)));
        }
        if (is_c_) {
            items.insert(items.begin(), fmt::format("tutti_region* {} = tutti_region_begin();", name));
            return items;
        }
        constexpr std::size_t longest_list = 70;
        const std::string head = "tutti::Region " + name + "(";
        if (const std::string list = joined(items, ", "); list.size() <= longest_list) {
            return {head + list + ");"};
        }
        for (std::size_t i = 0; i < items.size(); ++i) {
            items[i] = fmt::format("{}{}{}", i == 0 ? head : std::string(head.size(), ' '), items[i],
                                   i + 1 < items.size() ? "," : ");");
        }
        return items;
    }

    std::string wrapped(const ProposedRegion& region, const std::string& body,
                        const std::string& name) const {
        const std::string step = step_at(region.begin);
        const std::string outside = line_break_ + indent_at(region.begin);
        const std::string inside = outside + step;
        // Blanks after a line break would become part of such a string.
        const bool may_indent =
            body.find("R\"") == std::string::npos && body.find("\\" + line_break_) == std::string::npos;
        std::string indented;
        for (std::size_t i = 0; i < body.size(); ++i) {
            const bool starts_line = i > 0 && body[i - 1] == '\n' && body[i] != '\n' && body[i] != '\r';
            indented.append(starts_line && may_indent ? step : "").push_back(body[i]);
        }
        return "{" + inside + joined(opening_of(region, name), inside) + inside + indented +
               (is_c_ ? inside + "tutti_region_end(" + name + ");" : "") + outside + "}";
    }

    const std::string& text_;
    const std::vector<ProposedRegion>& regions_;
    bool is_c_;
    std::string line_break_;
    Mentions mentions_;
    std::size_t next_ = 0;
};

}  // namespace

std::string with_regions(const std::string& text, const Proposals& proposals, Language language) {
    Editor editor(text, proposals, language);
    std::string result = editor.edited(0, text.size(), 0);
    if (!proposals.regions.empty() && !proposals.knows_regions) {
        result.insert(editor.place_for_include(), "#include <tutti/region.h>" + editor.line_break());
    }
    return result;
}

}  // namespace tutti::tool
