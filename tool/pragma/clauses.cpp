// What the clauses of interfaces and of variants have in common.

#include "pragma/clauses.hpp"

#include <fmt/core.h>

namespace tutti::tool {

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
        } else if (contains(seen, name.text) && contains(single, name.text)) {
            diagnostics.error(name.where, fmt::format("a second '{}'; remove one", name.text));
        }
        seen.push_back(name.text);
    }
}

std::string with_constants(std::string expression, const Constants& constants, const Words& kept) {
    constexpr std::size_t longest = 10'000;
    // Each round goes one macro deeper, and one that names itself never ends.
    for (std::size_t round = 0; round < constants.size(); ++round) {
        for (const auto& [name, text] : constants) {
            if (!contains(kept, name) && expression.size() < longest) {
                expression = with_name_replaced(expression, name, text);
            }
        }
    }
    return expression;
}

}  // namespace tutti::tool
