// Containers' host memory. Pinning takes as long as several copies, so a block is pinned only once it has
// crossed to a GPU often enough to repay that; and it then goes back to a pool rather than to the system.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>

namespace tutti::runtime {

class HostBlock {
public:
    struct Recycle {
        void operator()(HostBlock* block) const noexcept;
    };
    using Owner = std::unique_ptr<HostBlock, Recycle>;

    /// At least `bytes`, aligned to a cache line, with any content. Throws std::bad_alloc.
    static Owner take(std::size_t bytes);
    /// Likewise, for a block of which this rank may touch little. It is never pinned, since that touches all.
    static Owner reserve(std::size_t bytes);
    static void empty_pool();

    ~HostBlock();
    HostBlock(const HostBlock&) = delete;
    HostBlock& operator=(const HostBlock&) = delete;

    void* data() const { return data_; }
    bool is_pinned() const { return state_ == State::pinned; }

    void count_crossing(std::size_t bytes) { crossed_bytes_ += bytes; }
    /// Call on a CUDA worker before a copy. Says whether it spent time on pinning.
    bool pin_if_it_pays();

private:
    enum class State { pageable, refused, pinned };

    explicit HostBlock(std::size_t bytes);
    HostBlock(std::size_t bytes, void* mapped);

    std::size_t bytes_;
    void* data_;
    void* pinned_in_ = nullptr;  ///< a CUDA context
    bool is_mapped_ = false;
    std::atomic<std::size_t> crossed_bytes_ = 0;
    std::atomic<State> state_ = State::pageable;
};

}  // namespace tutti::runtime
