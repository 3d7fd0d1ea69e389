#include "types.h"
// After the types that it names.
#include "components.hpp"

extern "C" void call_from_cxx() {
    undeclared(last_mode, 512, place{1, 2}, 'T');
}
