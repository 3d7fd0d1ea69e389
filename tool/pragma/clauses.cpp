// What the clauses of interfaces and of variants have in common.

#include "pragma/clauses.hpp"

#include <fmt/core.h>

#include "ir/limits.hpp"

namespace tutti::tool {

bool is_within_limit(const std::vector<Clause>& clauses, Diagnostics& diagnostics) {
    std::size_t bytes = 0;
    for (const auto& [name, content] : clauses) {
        bytes += name.text.size() + content.text.size();
        if (bytes > longest_phrase_bytes) {
            diagnostics.error(name.where,
                              fmt::format("a function's clauses may hold {} KiB at most; shorten them",
                                          longest_phrase_bytes >> 10));
            return false;
        }
    }
    return true;
}

void check_clauses(const Annotation& annotation, const Words& single, const Words& repeatable,
                   Diagnostics& diagnostics) {
    const std::string& kind = annotation.clauses[0].name.text;
    Words known = single;
    append(known, repeatable);
    Words seen;
    for (const auto& [name, content] : annotation.clauses) {
        if (name.text == kind) {
            continue;
        }
        if (!contains(known, name.text)) {
            diagnostics.error(
                name.where,
                fmt::format("{} {} has no clause '{}'{}", kind == "interface" ? "an" : "a", kind, name.text,
                            suggestion(name.text, known, "use " + joined(known, ", "))));
        } else if (static_cast<bool>(content) == (name.text == "async")) {
            diagnostics.error(name.where,
                              content ? "async takes nothing; remove its brackets"
                                      : fmt::format("'{}' says nothing; fill in its brackets", name.text));
        } else if (contains(seen, name.text)) {
            diagnostics.error(name.where, fmt::format("a second '{}'; remove one", name.text));
        }
        if (contains(single, name.text)) {
            add_once(seen, name.text);
        }
    }
}

std::string with_constants(std::string expression, const Constants& constants, const Words& kept) {
    constexpr std::size_t longest = 10'000;
    // Each round goes one macro deeper, and one that names itself never ends.
    std::string before;
    for (std::size_t round = 0; round < constants.size() && expression != before; ++round) {
        before = expression;
        for (const auto& [name, text] : constants) {
            if (!contains(kept, name) && expression.size() < longest) {
                expression = with_name_replaced(expression, name, text);
            }
        }
    }
    return expression;
}

}  // namespace tutti::tool
