// The calling thread's affinity, asked of the system and not of hwloc.
#pragma once

#include <gtest/gtest.h>
#include <sched.h>

#include "probe/cpu/processors.hpp"

namespace tutti::runtime::cpu {

inline Places allowed_places() {
    cpu_set_t mask;
    EXPECT_EQ(sched_getaffinity(0, sizeof mask, &mask), 0);
    Places places;
    for (unsigned place = 0; place < CPU_SETSIZE; ++place) {
        if (CPU_ISSET(place, &mask)) {
            places.push_back(place);
        }
    }
    return places;
}

/// As under taskset, while it lives.
class NarrowedMask {
public:
    explicit NarrowedMask(const Places& places) { allow(places); }
    NarrowedMask(const NarrowedMask&) = delete;
    NarrowedMask& operator=(const NarrowedMask&) = delete;
    ~NarrowedMask() { allow(before_); }

private:
    static void allow(const Places& places) {
        cpu_set_t mask;
        CPU_ZERO(&mask);
        for (const unsigned place : places) {
            CPU_SET(place, &mask);
        }
        EXPECT_EQ(sched_setaffinity(0, sizeof mask, &mask), 0);
    }

    Places before_ = allowed_places();
};

}  // namespace tutti::runtime::cpu
