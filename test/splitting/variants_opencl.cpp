#define FOR_OPENCL
#include "variants.hpp"
