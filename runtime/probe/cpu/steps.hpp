// Reads sizes off latency curves, and knows nothing else of the machine.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace tutti::runtime::cpu {

struct Point {
    std::size_t bytes = 0;
    double latency = 0;
};

/// In order of bytes.
using Curve = std::vector<Point>;

/// Takes the misses of the TLB out of `curve`. `by_page` loads one line of each page, so it has as many of
/// those misses, but takes only the room in the caches of a working set `lines_in_page` times smaller.
Curve without_translation(Curve curve, const Curve& by_page, std::size_t lines_in_page);

/// The size of each cache that shows in latency against working set, smallest first: the last working set
/// that is nearer, by ratio, to the plateau before a step than to the one after it.
std::vector<std::size_t> cache_steps(Curve curve);

/// The first stride at which a pair of loads costs two misses and not one, if the curve shows any.
std::optional<std::size_t> line_step(const Curve& curve);

}  // namespace tutti::runtime::cpu
