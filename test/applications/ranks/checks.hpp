#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

#include "components.hpp"

using Numbers = tutti::Vector<unsigned>;
using Table = tutti::Matrix<unsigned>;
using tutti::Home;

extern void (*before_adding)();

inline void require(bool holds, const char* what, const char* file, int line) {
    if (!holds) {
        std::fprintf(stderr, "%s:%d: on rank %d, this fails: %s\n", file, line, tutti::rank(), what);
        std::abort();
    }
}

#define REQUIRE(...) require(__VA_ARGS__, #__VA_ARGS__, __FILE__, __LINE__)

inline int last_rank() {
    return tutti::ranks() - 1;
}

/// Unless `target` is "host", each rank sends some calls there, and splits others.
void run_random_program(unsigned seed, int steps, const std::string& target);
void check_features();
void check_refusals();
void commit_fault(const std::string& name);
