// Static composition: finds the models that go into the program.
#pragma once

#include "compose/plan.hpp"

namespace tutti::tool {

/// Takes in the models that the options name, and drops the variants that never win if they say so.
void build_in_models(Plan& plan, Diagnostics& diagnostics);

}  // namespace tutti::tool
