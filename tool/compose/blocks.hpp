// How the `partition` attributes of an interface cut a call into blocks.
#pragma once

#include "ir/component.hpp"

namespace tutti::tool {

struct Cut {
    std::size_t operand;
    Axis axis;
    Written size;        ///< an expression, or "?"
    std::string extent;  ///< what is cut
    int loop = 0;
};

/// A value that tells the variant the extent of a block.
struct Shape {
    std::size_t value;
    std::size_t operand;
    Axis axis;
};

struct Blocks {
    std::vector<Cut> cuts;  ///< none for an interface whose calls stay whole
    std::vector<Shape> shapes;
};

}  // namespace tutti::tool
