// Runs a target once on each file that is named, with no fuzzer and no clock.

#include <fmt/core.h>

#include "base/system.hpp"
#include "target.hpp"

int main(int count, char** arguments) {
    int accepted = 0;
    for (int index = 1; index < count; ++index) {
        fmt::print(stderr, "{}\n", arguments[index]);
        accepted += tutti::fuzz::examine(tutti::tool::read_file(arguments[index])) ? 1 : 0;
    }
    fmt::print("{} of {} accepted\n", accepted, count - 1);
    // Most properties are about what was accepted, so a target that refused nearly all would check nothing.
    return 4 * accepted >= count ? 0 : 1;
}
