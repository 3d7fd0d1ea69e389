// Asks tutti-clang where a file's component calls can be put in regions.
//
// Its answer has "errors", "knows_regions" (whether the header is included), "regions" and "notes". A region
// has offsets "begin" and "end", and "arrays", each with its "text", and the "interface", "parameter" and
// "arguments" of a call that gives its size. A note has a place, an "array" that is empty if it is about a
// whole loop, and a "cause" with a "text" and perhaps a place.
#pragma once

#include "emit/emit.hpp"

namespace tutti::tool {

struct ProposedArray {
    std::string pointer;
    std::string count;  ///< of its elements
    bool counts_bytes = false;

    bool operator==(const ProposedArray&) const = default;
};

struct ProposedRegion {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::vector<ProposedArray> arrays;
};

struct Proposals {
    std::vector<ProposedRegion> regions;  ///< in order, each before those inside it
    bool knows_regions = false;
};

/// Reports, as notes, why each other loop with component calls is left alone. `headers` are the generated
/// ones.
Proposals proposals_for(const Unit& unit, const Plan& plan, const Files& headers, Diagnostics& diagnostics);

}  // namespace tutti::tool
