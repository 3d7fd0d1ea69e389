#include "usage.hpp"

#include <fmt/core.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <thread>

namespace {

namespace fs = std::filesystem;

constexpr std::int64_t mebibyte = 1 << 20;

std::int64_t entries_in(const fs::path& folder) {
    return std::distance(fs::directory_iterator(folder), {});
}

}  // namespace

Usage Usage::now() {
    // Free pages in the allocator's hands are nobody's growth.
    malloc_trim(0);
    const struct mallinfo2 heap = mallinfo2();
    std::int64_t pages = 0;
    std::int64_t resident_pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> resident_pages;
    return {static_cast<std::int64_t>(heap.uordblks + heap.hblkhd), resident_pages * getpagesize(),
            entries_in("/proc/self/task"), entries_in("/proc/self/fd"),
            static_cast<double>(std::clock()) / CLOCKS_PER_SEC};
}

std::int64_t bytes_under(const fs::path& folder) {
    std::int64_t bytes = 0;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        bytes += entry.is_regular_file() ? static_cast<std::int64_t>(entry.file_size()) : 0;
    }
    return bytes;
}

std::vector<std::string> growth_in(std::span<const Usage> samples, int callers, std::int64_t array_bytes) {
    const std::size_t third = samples.size() / 3;
    std::vector<std::string> findings;
    const auto judge = [&](const char* name, std::int64_t Usage::* amount, std::int64_t allowance) {
        const std::int64_t early = std::ranges::max(samples.first(third), {}, amount).*amount;
        const std::int64_t late = std::ranges::min(samples.last(third), {}, amount).*amount;
        if (late > early + allowance) {
            findings.push_back(fmt::format("{} grew from {} to {}", name, early, late));
        }
    };
    // Pools keep as many arrays of each size as were ever in use at once, a record that is ever more rarely
    // broken.
    const std::int64_t pooled_bytes = 2 * mebibyte + 5 * array_bytes * callers;
    judge("the heap in use, in bytes,", &Usage::heap_bytes, pooled_bytes);
    judge("resident memory, in bytes,", &Usage::resident_bytes, 8 * mebibyte + 2 * pooled_bytes);
    // Each caller may start its first OpenMP team at any time.
    judge("the number of threads", &Usage::threads,
          callers * std::int64_t{std::thread::hardware_concurrency()});
    judge("the number of file descriptors", &Usage::descriptors, 0);
    return findings;
}
