#pragma once

#include "tutti/glue.h"

namespace tutti::runtime {

/// What the glue passes for one call. It is good only until that call returns.
struct Invocation {
    const tutti_interface& interface;
    const tutti_argument* arguments;
    const double* context;
    const unsigned char* allowed;  ///< by variant; null allows all
    const tutti_split* split = nullptr;
};

inline bool is_operand(const tutti_parameter& parameter) {
    return parameter.access != TUTTI_VALUE && parameter.access != TUTTI_RESULT;
}

}  // namespace tutti::runtime
