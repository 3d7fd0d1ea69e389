// Which of one machine's models are for a program's variants as they are now.
#pragma once

#include "compose/plan.hpp"
#include "models/collection.hpp"

namespace tutti::tool {

struct Match {
    /// By the interface's name with any template arguments, so there is one for each trained instance.
    std::map<std::string, const Stored*> current;
    bool has_other_code = false;
    bool has_other_flags = false;  ///< `current` was picked among several builds

    const char* standing() const {
        return !current.empty() ? "current" : has_other_code ? "stale" : "untrained";
    }
};

Match match_of(const Collection& collection, const Plan& plan, const Interface& interface,
               const Variant& variant);

}  // namespace tutti::tool
