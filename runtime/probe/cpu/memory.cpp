#include "probe/cpu/memory.hpp"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <fstream>
#include <optional>
#include <sstream>
#include <stdexcept>

#include "support/cgroups.hpp"
#include "support/clock.hpp"
#include "support/quantities.hpp"

namespace tutti::runtime::cpu {
namespace {

constexpr std::size_t huge_page_bytes = 2 * mebibyte;

/// From the first line that starts with `key` and goes on with a number.
std::optional<std::size_t> number_in(const std::string& path, const std::string& key = "") {
    std::ifstream file(path);
    for (std::string line; std::getline(file, line);) {
        if (std::size_t number = 0;
            line.starts_with(key) && std::istringstream(line.substr(key.size())) >> number) {
            return number;
        }
    }
    return std::nullopt;
}

/// Cached files give way, so only anonymous memory counts as used.
std::size_t spare_in_cgroup(const std::string& folder, const std::string& limit_file,
                            const std::string& used_key) {
    const std::optional<std::size_t> limit = number_in(folder + limit_file);
    return limit ? *limit - std::min(number_in(folder + "memory.stat", used_key).value_or(0), *limit)
                 : SIZE_MAX;
}

std::size_t whole_pages(std::size_t bytes) {
    return std::max<std::size_t>(bytes / huge_page_bytes, 1) * huge_page_bytes;
}

void touch(Region region) {
    for (std::size_t at = 0; at < region.size(); at += small_page_bytes) {
        region[at] = std::byte{1};
    }
}

}  // namespace

std::size_t spare_memory_bytes(const std::string& root) {
    const std::optional<std::size_t> available_kib = number_in(root + "/proc/meminfo", "MemAvailable:");
    std::size_t spare = available_kib
                            ? *available_kib * kibibyte
                            : static_cast<std::size_t>(sysconf(_SC_AVPHYS_PAGES) * sysconf(_SC_PAGESIZE));
    for (const std::string& folder : cgroup_folders(root, "memory")) {
        spare = std::min({spare, spare_in_cgroup(folder, "memory.max", "anon "),
                          spare_in_cgroup(folder, "memory.high", "anon "),
                          spare_in_cgroup(folder, "memory.limit_in_bytes", "total_rss ")});
    }
    if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0) {
        const std::size_t mapped = number_in(root + "/proc/self/status", "VmSize:").value_or(0) * kibibyte;
        spare = std::min<std::size_t>(spare, limit.rlim_cur - std::min<rlim_t>(mapped, limit.rlim_cur));
    }
    return spare;
}

Region Memory::map(std::size_t bytes) {
    const std::size_t mapped = bytes + huge_page_bytes;
    void* start = mmap(nullptr, mapped, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) {
        throw std::runtime_error(fmt::format("the system refused {} of memory", bytes_text(bytes)));
    }
    mapping_.reset(start, [mapped](void* address) { munmap(address, mapped); });
    madvise(start, mapped, MADV_HUGEPAGE);
    std::size_t room = mapped;
    return {static_cast<std::byte*>(std::align(huge_page_bytes, bytes, start, room)), bytes};
}

Memory Memory::in_common(Team& team, std::size_t bytes, Seconds patience) {
    Memory memory;
    const Region whole = memory.map(whole_pages(bytes));
    const Seconds until = now() + patience;
    std::atomic<std::size_t> claimed = 0;
    team.run([&](std::size_t /*member*/) {
        for (std::size_t at = 0; (at = claimed.fetch_add(huge_page_bytes)) < whole.size();) {
            touch(whole.subspan(at, huge_page_bytes));
            if (now() > until) {
                break;
            }
        }
    });
    memory.regions_ = {whole.first(std::min(claimed.load(), whole.size()))};
    return memory;
}

Memory Memory::in_slices(Team& team, std::size_t bytes, Seconds patience) {
    Memory memory;
    const std::size_t slice_bytes = whole_pages(bytes / team.size());
    const Region whole = memory.map(slice_bytes * team.size());
    const Seconds until = now() + patience;
    std::vector<std::size_t> touched(team.size());
    team.run([&](std::size_t member) {
        do {
            touch(whole.subspan(member * slice_bytes + touched[member], huge_page_bytes));
            touched[member] += huge_page_bytes;
        } while (touched[member] < slice_bytes && now() < until);
    });
    const std::size_t touched_by_all = std::ranges::min(touched);
    for (std::size_t member = 0; member < team.size(); ++member) {
        memory.regions_.push_back(whole.subspan(member * slice_bytes, touched_by_all));
    }
    return memory;
}

}  // namespace tutti::runtime::cpu
