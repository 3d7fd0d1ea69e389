// What this process holds, and whether that grows.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

struct Usage {
    static Usage now();

    std::int64_t heap_bytes;  ///< in use, so apart from what the allocator keeps for later
    std::int64_t resident_bytes;
    std::int64_t threads;
    std::int64_t descriptors;
    double cpu_seconds;
};

std::int64_t bytes_under(const std::filesystem::path& folder);

/// Names whatever stays higher throughout the last third of the samples than it ever was in the first third.
/// Pools rise and fall, which this does not count.
std::vector<std::string> growth_in(std::span<const Usage> samples, int callers, std::int64_t array_bytes);
