#include "models/matching.hpp"

namespace tutti::tool {

Match match_of(const Collection& collection, const Plan& plan, const Interface& interface,
               const Variant& variant) {
    const std::string& fingerprint = plan.identities.at(run_symbol(interface, variant)).fingerprint;
    const std::string label = variant.label();
    Match match;
    std::map<std::string, std::vector<const Stored*>> builds;
    for (const Stored& one : collection) {
        if (!one.trouble.empty() || one.subject().variant != label ||
            name_in(one.subject().interface) != interface.name.text) {
            continue;
        }
        if (one.code_hash() != fingerprint) {
            match.has_other_code = true;
        } else if (one.points() > 0 || !one.document.fault.empty()) {
            builds[one.subject().interface].push_back(&one);
        }
    }
    for (const auto& [title, versions] : builds) {
        match.current[title] = &best_of(versions);
        match.has_other_flags = match.has_other_flags || versions.size() > 1;
    }
    return match;
}

}  // namespace tutti::tool
