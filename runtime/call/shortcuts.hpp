// Choices that need not be made again. Where a short sequential variant has won, a blocking call on the
// caller's own memory finds a shortcut here, and runs it without a lock or an engine. A call on containers
// needs the engine, but may find a habit here, and then considers no other candidate.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "support/seconds.hpp"

namespace tutti::runtime {

/// Any thread may read. Changes need the monitor's lock.
class Shortcuts {
public:
    struct Way {
        std::size_t index = 0;  ///< a shortcut's variant, or a habit's candidate
        int microseconds = 1;   ///< rounded up
    };

    explicit Shortcuts(std::size_t variant_count) : variant_count_(variant_count) {}

    /// Keys start from this, so that changing it forgets them all.
    std::uint64_t salt() const { return salt_.load(std::memory_order_relaxed); }
    void forget_all() { salt_.store(salt() + 0x9e3779b97f4a7c15, std::memory_order_relaxed); }

    std::optional<Way> find(std::uint64_t key) const {
        const Table* table = table_.load(std::memory_order_acquire);
        const std::uint64_t slot =
            table != nullptr ? table->slots[key % slots].load(std::memory_order_relaxed) : 0;
        if (slot == 0 || (slot ^ key) >> way_bits != 0) {
            return std::nullopt;
        }
        return Way{slot >> 8U & most_variants, static_cast<int>(slot & 0xffU)};
    }

    void keep(std::uint64_t key, std::size_t index, Seconds predicted);
    void forget(std::uint64_t key);

    /// After find() has answered. Each thread has its own `lane`, which spares the first few an atomic
    /// addition.
    void count_call(std::size_t variant, std::size_t lane) {
        std::atomic<std::uint64_t>& calls =
            owned_->calls[std::min(lane, lanes - 1) * lane_length() + variant];
        if (lane < lanes - 1) {
            calls.store(calls.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
        } else {
            calls.fetch_add(1, std::memory_order_relaxed);
        }
    }
    std::uint64_t calls_of(std::size_t variant) const;
    void reset_calls();

private:
    static constexpr std::size_t slots = 8192;
    static constexpr unsigned way_bits = 24;
    static constexpr std::size_t most_variants = 0xffff;
    static constexpr std::size_t lanes = 128;

    struct Table {
        /// The top of a key, a variant and its time.
        std::array<std::atomic<std::uint64_t>, Shortcuts::slots> slots{};
        std::vector<std::atomic<std::uint64_t>> calls;  ///< by lane and variant
        std::vector<std::uint64_t> calls_at_reset;
    };

    /// Padded, so that no two lanes share a cache line.
    std::size_t lane_length() const { return variant_count_ + 8; }

    std::size_t variant_count_;
    std::atomic<std::uint64_t> salt_ = 1;
    std::unique_ptr<Table> owned_;  ///< made at the first keep(), since most interfaces never need one
    std::atomic<Table*> table_ = nullptr;
};

}  // namespace tutti::runtime
