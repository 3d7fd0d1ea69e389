#pragma once

#include "tutti/glue.h"

namespace tutti::runtime {

/// If the elements are real numbers, calls `visit` with a zero of their type. Says whether they are.
template <class Visit>
bool visit_reals(tutti_numbers numbers, const Visit& visit) {
    switch (numbers) {
        case TUTTI_FLOATS:
            visit(0.F);
            return true;
        case TUTTI_DOUBLES:
            visit(0.0);
            return true;
        case TUTTI_LONG_DOUBLES:
            visit(0.L);
            return true;
        default:
            return false;
    }
}

inline bool are_reals(tutti_numbers numbers) {
    return visit_reals(numbers, [](auto) {});
}

}  // namespace tutti::runtime
