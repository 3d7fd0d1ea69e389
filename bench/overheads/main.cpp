// What Tutti adds to the time and memory of calls, beside code written without it.
#include <cstdio>
#include <exception>
#include <map>
#include <string>
#include <vector>

#include "parts.hpp"

int main(int argc, char** argv) {
    const std::map<std::string, void (*)(Effort)> known{{"calls", bench_calls},
                                                        {"openmp", bench_openmp},
                                                        {"memory", bench_memory},
                                                        {"observing", bench_observing},
                                                        {"ode", bench_ode}};
    Effort effort = Effort::full;
    std::vector<std::string> parts(argv + 1, argv + argc);
    if (std::erase(parts, "--quick") > 0) {
        effort = Effort::quick;
    }
    if (parts.size() != 1 || !known.contains(parts[0])) {
        std::fputs("usage: overheads [--quick] calls|openmp|memory|observing|ode\n", stderr);
        return 2;
    }
    std::setvbuf(stdout, nullptr, _IOLBF, 0);
    try {
        known.at(parts[0])(effort);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "overheads: error: %s\n", error.what());
        return 1;
    }
}
