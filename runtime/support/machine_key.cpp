#include "support/machine_key.hpp"

#include <fmt/core.h>

#include "support/hash.hpp"
#include "support/system.hpp"

namespace tutti::runtime {

std::string machine_key() {
    std::string model;
    for (const std::string& line : first_processor_description()) {
        for (const char* field : {"vendor_id", "cpu family", "model", "CPU implementer", "CPU part"}) {
            model += line.starts_with(field) ? line : "";
        }
    }
    return fmt::format("{}-cpus-{:08x}", sysconf(_SC_NPROCESSORS_ONLN), stable_hash(model) >> 32U);
}

}  // namespace tutti::runtime
