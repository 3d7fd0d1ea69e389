// Counts copies between the host and devices, and between ranks. StarPU makes them under its own locks, so
// this takes none.
#pragma once

#include <atomic>
#include <cstdint>

namespace tutti::runtime {

struct Traffic {
    std::atomic<std::uint64_t> copies = 0;
    std::atomic<std::uint64_t> bytes = 0;
};

inline Traffic uploaded;
inline Traffic downloaded;
inline Traffic sent_to_ranks;
inline Traffic received_from_ranks;

inline void count_copy(bool upload, std::uint64_t bytes) {
    Traffic& traffic = upload ? uploaded : downloaded;
    traffic.copies.fetch_add(1, std::memory_order_relaxed);
    traffic.bytes.fetch_add(bytes, std::memory_order_relaxed);
}

}  // namespace tutti::runtime
