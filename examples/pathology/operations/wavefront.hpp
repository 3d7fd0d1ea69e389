// Spreads a wave on the host, by Vincent's hybrid method: raster scans down and up do most of the work, and a
// queue does the rest. Each band does so alone, and then takes what its neighbours offer, until they offer
// nothing.
#pragma once

#include <array>
#include <bit>
#include <vector>

#include "bands.hpp"
#include "waves.hpp"

namespace pathology {

template <class Rule>
class BandWave {
public:
    using Value = typename Rule::Value;
    using Ground = typename Rule::Ground;

    BandWave() = default;
    BandWave(Band band, int cols, const Ground* ground, Value* values)
        : band_(band), cols_(cols), ground_(ground), values_(values) {}

    void settle() {
        for (long y = band_.first; y < band_.end; ++y) {
            scan<1>(y, y > band_.first);
        }
        std::vector<std::uint8_t> can_raise(cols_);
        for (long y = band_.end - 1; y >= band_.first; --y) {
            scan<-1>(y, y + 1 < band_.end);
            enqueue_sources(y, can_raise.data());
        }
        drain();
    }

    /// Only reads the image, so all bands may do it at once. Returns whether there is anything to accept.
    bool gather_offers(long rows) {
        offers_.clear();
        if (band_.first > 0) {
            gather_offers(band_.first - 1, band_.first);
        }
        if (band_.end < rows) {
            gather_offers(band_.end, band_.end - 1);
        }
        return !offers_.empty();
    }

    void accept_offers() {
        for (const auto& [place, offer] : offers_) {
            Value& value = values_[place.y * cols_ + place.x];
            if (offer > value) {
                value = offer;
                enqueue(place.x, place.y, offer);
            }
        }
        drain();
    }

private:
    struct Place {
        std::int16_t x;
        std::int16_t y;
    };

    static Place place_at(long x, long y) {
        return {static_cast<std::int16_t>(x), static_cast<std::int16_t>(y)};
    }

    /// Calls `visit(x, other)` for each x of a run, and each column beside or at it, in loops that vectorise.
    template <class Visit>
    void pair_columns(int first, int end, const Visit& visit) const {
        for (int shift = -1; shift <= 1; ++shift) {
            const int last = std::min(end, static_cast<int>(cols_) - shift);
#pragma omp simd
            for (int x = std::max(first, -shift); x < last; ++x) {
                visit(x, x + shift);
            }
        }
    }

    template <int direction>
    void scan(long y, bool has_row_behind) {
        Value* values = values_ + y * cols_;
        const Ground* ground = ground_ + y * cols_;
        const long behind = -direction * cols_;
        for_each_run(ground, static_cast<int>(cols_), [=, this](int first, int end) {
            if (has_row_behind) {
                pair_columns(first, end, [=](int x, int other) {
                    const Value offer =
                        Rule::offer(values[behind + other], ground[behind + other], ground[x]);
                    values[x] = offer > values[x] ? offer : values[x];
                });
            }
            int x = direction > 0 ? first : end - 1;
            Value carried = values[x];
            for (int left = end - first - 1; left > 0; --left) {
                x += direction;
                carried = std::max(values[x], Rule::offer(carried, ground[x - direction], ground[x]));
                values[x] = carried;
            }
        });
    }

    /// After the scan up, a pixel can raise only those that were scanned before it.
    void enqueue_sources(long y, std::uint8_t* can_raise) {
        const Value* values = values_ + y * cols_;
        const Ground* ground = ground_ + y * cols_;
        const long below = cols_;
        const auto raises = [=](long x, long other) {
            return Rule::offer(values[x], ground[x], ground[other]) > values[other];
        };
        for_each_run(ground, static_cast<int>(cols_), [&](int first, int end) {
#pragma omp simd
            for (int x = first; x < end - 1; ++x) {
                can_raise[x] = raises(x, x + 1);
            }
            can_raise[end - 1] = 0;
            if (y + 1 < band_.end) {
                pair_columns(first, end, [=](int x, int other) { can_raise[x] |= raises(x, below + other); });
            }
            for_each_run(can_raise + first, end - first, [&](int from, int to) {
                for (int x = first + from; x < first + to; ++x) {
                    enqueue(x, y, values[x]);
                }
            });
        });
    }

    /// No offer exceeds the value that it comes from. So with a queue for each level, highest first, a pixel
    /// is raised once. Wider values have too many levels, and short waves.
    static constexpr int levels = sizeof(Value) == 1 ? 256 : 1;

    void enqueue(long x, long y, Value value) { queues_[value % levels].push_back(place_at(x, y)); }

    /// Within a level it is first in, first out, a generation at a time.
    void drain() {
        std::vector<Place> generation;
        for (int level = levels - 1; level >= 0; --level) {
            while (!queues_[level].empty()) {
                generation.swap(queues_[level]);
                queues_[level].clear();
                for (const Place place : generation) {
                    if (values_[place.y * cols_ + place.x] % levels == level) {
                        raise_neighbours(place);
                    }
                }
            }
        }
    }

    void raise_neighbours(Place place) {
        Value* const values = values_;
        const Ground* const ground = ground_;
        const long cols = cols_;
        const Value value = values[place.y * cols + place.x];
        const Ground from = ground[place.y * cols + place.x];
        // Beyond an edge the pixel's own line stands in.
        const long xs[] = {std::max(place.x - 1L, 0L), place.x, std::min(place.x + 1L, cols - 1)};
        const long ys[] = {std::max(place.y - 1L, band_.first), place.y,
                           std::min(place.y + 1L, band_.end - 1)};
        // A branch for each neighbour would often be mispredicted.
        unsigned lower = 0;
#pragma GCC unroll 9
        for (int cell = 0; cell < 9; ++cell) {
            const long at = ys[cell / 3] * cols + xs[cell % 3];
            lower |= static_cast<unsigned>(cell != 4 && Rule::offer(value, from, ground[at]) > values[at])
                     << cell;
        }
        for (; lower != 0; lower &= lower - 1) {
            const int cell = std::countr_zero(lower);
            const long at = ys[cell / 3] * cols + xs[cell % 3];
            if (const Value offer = Rule::offer(value, from, ground[at]); offer > values[at]) {
                values[at] = offer;
                enqueue(xs[cell % 3], ys[cell / 3], offer);
            }
        }
    }

    void gather_offers(long from_row, long to_row) {
        for (long x = 0; x < cols_; ++x) {
            const long to = to_row * cols_ + x;
            Value best = 0;
            for (long other = std::max(x - 1, 0L); other < std::min(x + 2, cols_); ++other) {
                const long from = from_row * cols_ + other;
                best = std::max(best, Rule::offer(values_[from], ground_[from], ground_[to]));
            }
            if (best > values_[to]) {
                offers_.emplace_back(place_at(x, to_row), best);
            }
        }
    }

    Band band_{};
    long cols_ = 0;
    const Ground* ground_ = nullptr;
    Value* values_ = nullptr;
    alignas(64) std::array<std::vector<Place>, levels> queues_;
    std::vector<std::pair<Place, Value>> offers_;
};

template <class Rule>
void spread(int bands, int rows, int cols, const typename Rule::Ground* ground,
            typename Rule::Value* values) {
    std::vector<BandWave<Rule>> waves(bands);
    for_each_band(bands, rows, [&](Band band) {
        waves[band.index] = {band, cols, ground, values};
        waves[band.index].settle();
    });
    for (std::vector<char> is_offered(bands);;) {
        for_each_band(bands, rows,
                      [&](Band band) { is_offered[band.index] = waves[band.index].gather_offers(rows); });
        if (std::ranges::count(is_offered, 0) == bands) {
            return;
        }
        for_each_band(bands, rows, [&](Band band) { waves[band.index].accept_offers(); });
    }
}

}  // namespace pathology
