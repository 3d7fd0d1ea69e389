#include "clang/writers.hpp"

#include <algorithm>
#include <vector>

namespace tutti::tool {
namespace {

struct Family {
    std::vector<std::string_view> names;
    unsigned argument_count;
    Writer writer;
};

const std::vector<Family> families = {
    {{"memcpy", "memmove", "memset", "strncpy", "cudaMemset"}, 3, {0, 2}},
    {{"cudaMemcpy", "cudaMemsetAsync"}, 4, {0, 2}},
    {{"cudaMemcpyAsync"}, 5, {0, 2}},
    {{"bzero"}, 2, {0, 1}},
    {{"qsort"}, 4, {0, 1}},
    {{"strcpy", "atomicAdd", "atomicSub", "atomicExch", "atomicMin", "atomicMax", "atomicInc", "atomicDec",
      "atomicAnd", "atomicOr", "atomicXor", "std::sort", "std::stable_sort", "std::reverse"},
     2,
     {0, {}}},
    {{"std::fill", "std::iota", "std::generate", "std::sort", "std::stable_sort", "std::nth_element",
      "std::rotate"},
     3,
     {0, {}}},
    {{"std::fill_n", "std::generate_n"}, 3, {0, 1}},
    {{"std::copy", "std::move", "std::reverse_copy", "std::partial_sum", "std::swap_ranges"}, 3, {2, {}}},
    {{"std::copy_n"}, 3, {2, 1}},
    {{"std::transform"}, 4, {2, {}}},
    {{"std::transform"}, 5, {3, {}}},
};

}  // namespace

std::optional<Writer> library_writer(std::string_view name, unsigned argument_count) {
    for (const Family& family : families) {
        if (family.argument_count == argument_count &&
            std::find(family.names.begin(), family.names.end(), name) != family.names.end()) {
            return family.writer;
        }
    }
    return std::nullopt;
}

}  // namespace tutti::tool
