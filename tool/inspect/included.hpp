// A template that is compiled with its callers has no unit and no trampoline. To be checked, it gets both.
#pragma once

#include "compose/plan.hpp"

namespace tutti::tool {

struct IncludedTemplates {
    std::vector<Unit> units;  ///< numbered on from the plan's
    std::vector<Entry> entries;
};

IncludedTemplates included_templates(const Plan& plan);

}  // namespace tutti::tool
