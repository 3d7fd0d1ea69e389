// The containers under PEPPHER's names. The generated peppher.h includes this.
#pragma once

#include "tutti/matrix.hpp"
#include "tutti/scalar.hpp"
#include "tutti/vector.hpp"

namespace peppher {

using tutti::Matrix;
using tutti::Vector;

template <class T>
using VariablePtr = tutti::Scalar<T>;

}  // namespace peppher
