// The rate of one arithmetic operation, by the kernels that kernels/chains.h makes.
#pragma once

#include "probe/device/session.hpp"

namespace tutti::runtime::devices {

enum class Operation { add, multiply, mad, divide, sqrt, sin, exp, log };

struct Chain {
    Operation operation = Operation::mad;
    std::size_t width = 1;
    bool is_native = false;  ///< the fast and rough form, which float has from divide on
};

template <class Real>
std::size_t native_width(const Traits& traits) {
    return sizeof(Real) == sizeof(double) ? traits.double_width : traits.float_width;
}

/// As in "add" or "native sin".
std::string label_of(const Chain& chain);

/// `Lane` is Word, which has the operations up to divide, or float or double.
template <class Lane>
Kernel chain_kernel(Session& session, const Chain& chain);

/// Thousands of millions of operations a second, of which a mad is two. Without a grid, it fills the device.
template <class Lane>
Figure chain_rate(Session& session, const Chain& chain, std::optional<Grid> grid = {});

}  // namespace tutti::runtime::devices
