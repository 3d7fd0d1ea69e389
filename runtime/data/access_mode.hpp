#pragma once

#include <starpu.h>

namespace tutti::runtime {

inline starpu_data_access_mode access_mode(bool reads, bool writes) {
    if (!writes) {
        return STARPU_R;
    }
    return reads ? STARPU_RW : STARPU_W;
}

}  // namespace tutti::runtime
