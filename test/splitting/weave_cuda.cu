#include "weave.hpp"
