// The kernels of an OpenCL file, to judge by its text alone.
#pragma once

#include "ir/component.hpp"

namespace tutti::tool {

struct KernelParameter {
    Written name;
    std::string type;  ///< of its value or its elements, with no qualifier
    bool is_pointer = false;
    bool is_const = false;  ///< or __constant
    bool is_local = false;
};

struct Kernel {
    Written name;
    std::vector<KernelParameter> parameters;
    std::size_t end = 0;  ///< the offset of the brace that closes it
};

/// In the order of their definitions.
std::vector<Kernel> kernels_in(const std::shared_ptr<const SourceText>& source);

}  // namespace tutti::tool
