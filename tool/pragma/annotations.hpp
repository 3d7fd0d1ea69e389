// Annotated files to interfaces, and to variants that have yet to find theirs.
#pragma once

#include "pragma/clauses.hpp"

namespace tutti::tool {

struct Annotations {
    std::vector<Interface> interfaces;
    std::vector<AnnotatedVariant> variants;
    Words faulty;                            ///< interfaces whose faults have been reported
    std::vector<Written> plain_definitions;  ///< of functions that are no variants
};

/// Pairs each pragma of a file with the function that follows it.
void read_annotations(const Path& file, const std::vector<Pragma>& pragmas, const Reading& reading,
                      Annotations& annotations, Diagnostics& diagnostics);

}  // namespace tutti::tool
