#pragma once

#include <stdexcept>

namespace tutti {

/// A call could not run, or its variant failed. The message names the component.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace tutti
