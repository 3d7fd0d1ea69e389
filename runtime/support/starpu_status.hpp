#pragma once

#include <cstring>
#include <string>

#include "support/notice.hpp"

namespace tutti::runtime {

/// For requests that StarPU has no cause to refuse. If it did, whoever waits for them would wait for ever.
inline void insist(int starpu_status, const char* request) {
    if (starpu_status != 0) {
        exit_at_once(std::string("StarPU refuses to ") + request + ": " + std::strerror(-starpu_status));
    }
}

}  // namespace tutti::runtime
