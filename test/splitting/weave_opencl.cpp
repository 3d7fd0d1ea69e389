#define FOR_OPENCL
#include "weave.hpp"
