#include "variants.hpp"
