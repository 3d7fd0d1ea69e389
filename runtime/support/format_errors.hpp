// Why a store's file cannot be used.
#pragma once

#include <stdexcept>

namespace tutti::runtime {

struct NewerFormat : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Damaged : std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace tutti::runtime
