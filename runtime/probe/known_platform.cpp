#include "probe/known_platform.hpp"

#include <atomic>

#include "probe/description_file.hpp"
#include "support/machine_key.hpp"
#include "support/text.hpp"

namespace tutti::runtime {
namespace {

std::atomic<const char* const*> built_in = nullptr;

}  // namespace

void register_built_in_platform(const char* const* pieces) {
    built_in = pieces;
}

std::optional<Description> known_platform(const std::filesystem::path& home) {
    std::optional<Description> stored = stored_description(home, machine_key());
    return stored || built_in == nullptr ? stored : parse_description(joined_pieces(built_in));
}

}  // namespace tutti::runtime
