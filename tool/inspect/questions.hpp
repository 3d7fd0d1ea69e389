// What tutti-clang is asked about one unit, in the form that inspect/signatures.hpp describes.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "compose/plan.hpp"

namespace tutti::tool {

/// As its author should declare it, such as "void scale(int n, float* x)".
std::string prototype_of(const Entry& entry);

/// Whether Clang is given every macro that the real compiler will have from the flags.
bool has_known_flags(const Unit& unit);

class Questioner {
public:
    explicit Questioner(const Plan& plan);

    nlohmann::json about(const Unit& unit, const std::vector<Entry*>& entries) const;

private:
    nlohmann::json about(const Entry& entry, bool sees_true_bodies) const;

    const Plan& plan_;
    std::map<std::string, const Variant*> variants_;  // by the symbols of their entries
};

}  // namespace tutti::tool
