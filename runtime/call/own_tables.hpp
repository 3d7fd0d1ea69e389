// Tables like the glue's, for the runtime's own calls.
#pragma once

#include <span>
#include <string_view>

#include "tutti/glue.h"

namespace tutti::runtime {

constexpr tutti_variant own_variant(const char* name, tutti_target target, tutti_entry run) {
    tutti_variant variant{};
    variant.name = name;
    variant.target = target;
    variant.fingerprint = "0";
    variant.run = run;
    variant.is_async = target == TUTTI_CUDA ? 1 : 0;
    return variant;
}

/// Its name begins with "tutti_", which no program's may.
constexpr tutti_interface own_interface(const char* name, std::span<const tutti_parameter> parameters,
                                        std::span<const tutti_variant> variants, void** state) {
    tutti_interface interface{};
    interface.name = name;
    interface.parameters = parameters.data();
    interface.parameter_count = parameters.size();
    interface.variants = variants.data();
    interface.variant_count = variants.size();
    interface.state = state;
    interface.tolerance = -1;
    return interface;
}

inline bool is_own(const tutti_interface& interface) {
    return std::string_view(interface.name).starts_with("tutti_");
}

}  // namespace tutti::runtime
