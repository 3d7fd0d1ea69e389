// `#pragma tutti` lines, found by their text alone. Only Clang knows which of them count.
#pragma once

#include "ir/component.hpp"

namespace tutti::tool {

/// Such as `range(n: 1, 100)`. The content has no comments or line breaks.
struct Clause {
    Written name;
    Written content;
};

struct Pragma {
    Location where;  ///< of its '#'
    std::size_t end = 0;
    std::vector<Clause> clauses = {};  ///< the first is `interface` or `variant`
    Written fault = {};                ///< why the line is malformed, and where; then it may lack clauses

    /// The content of the first clause of that name.
    Written clause(std::string_view name) const;
};

std::vector<Pragma> pragmas_in(const std::shared_ptr<const SourceText>& source);

/// Where some signs stand in a file, outside its pragmas.
class Barriers {
public:
    Barriers(const SourceText& source, const std::vector<Pragma>& pragmas, const Words& signs);

    /// Whether one stands between the pragma and a later place.
    bool part(const Pragma& pragma, const Location& later) const;

private:
    std::vector<std::size_t> offsets_;
};

}  // namespace tutti::tool
