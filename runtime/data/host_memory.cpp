#include "data/host_memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <new>
#include <vector>

#include "data/replica.hpp"
#include "support/system.hpp"
#ifdef TUTTI_HAS_CUDA
#include "target/cuda_calls.hpp"
#include "target/cuda_context.hpp"
#endif

namespace tutti::runtime {
namespace {

constexpr std::size_t cache_line_bytes = 64;
constexpr std::size_t page_bytes = 4096;
constexpr std::size_t huge_page_bytes = std::size_t{2} << 20U;
/// Smaller copies are bound by latency, which pinning does not help.
constexpr std::size_t smallest_pinned_bytes = std::size_t{64} << 10U;
constexpr std::size_t crossings_to_repay_pinning = 2;
constexpr std::size_t most_pooled_blocks = 256;

struct Pool {
    std::mutex mutex;
    std::vector<std::unique_ptr<HostBlock>> blocks;  ///< the oldest first
    std::size_t bytes = 0;
    std::size_t limit_bytes = physical_memory_bytes() / 16;
};

// Never destroyed: static containers give their blocks back after main.
Pool& pool() {
    static auto* const only = new Pool;
    return *only;
}

/// A block that may be pinned shares no page with other memory.
std::size_t alignment_for(std::size_t bytes) {
    if (bytes >= 4 * huge_page_bytes) {
        return huge_page_bytes;
    }
    return bytes >= smallest_pinned_bytes ? page_bytes : cache_line_bytes;
}

std::size_t block_bytes_for(std::size_t bytes) {
    const std::size_t alignment = alignment_for(bytes);
    const std::size_t wanted = bytes >= smallest_pinned_bytes ? buffer_bytes_for(bytes) : bytes + 1;
    return (wanted + alignment - 1) / alignment * alignment;
}

}  // namespace

HostBlock::HostBlock(std::size_t bytes) : bytes_(bytes), data_(nullptr) {
    if (posix_memalign(&data_, alignment_for(bytes), bytes) != 0) {
        throw std::bad_alloc();
    }
    if (alignment_for(bytes) == huge_page_bytes) {
        madvise(data_, bytes, MADV_HUGEPAGE);
    }
}

HostBlock::HostBlock(std::size_t bytes, void* mapped)
    : bytes_(bytes), data_(mapped), is_mapped_(true), state_(State::refused) {}

HostBlock::~HostBlock() {
    if (is_mapped_) {
        munmap(data_, bytes_);
        return;
    }
#ifdef TUTTI_HAS_CUDA
    if (is_pinned()) {
        // On a thread without a device, CUDA would start the first one.
        const InContext pinners(pinned_in_);
        dismiss(cudaHostUnregister(data_));
    }
#endif
    std::free(data_);
}

HostBlock::Owner HostBlock::take(std::size_t bytes) {
    if (bytes > SIZE_MAX / 2) {
        throw std::bad_alloc();
    }
    const std::size_t block_bytes = block_bytes_for(bytes);
    if (bytes >= smallest_pinned_bytes) {
        const std::lock_guard guard(pool().mutex);
        auto& blocks = pool().blocks;
        const auto fit = std::find_if(blocks.rbegin(), blocks.rend(),
                                      [&](const auto& block) { return block->bytes_ == block_bytes; });
        if (fit != blocks.rend()) {
            Owner block(fit->release());
            blocks.erase(std::next(fit).base());
            pool().bytes -= block_bytes;
            return block;
        }
    }
    return Owner(new HostBlock(block_bytes));
}

HostBlock::Owner HostBlock::reserve(std::size_t bytes) {
    if (bytes < page_bytes) {
        return take(bytes);
    }
    // It may be larger than this node's memory.
    void* mapped =
        mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapped == MAP_FAILED) {
        throw std::bad_alloc();
    }
    return Owner(new HostBlock(bytes, mapped));
}

void HostBlock::Recycle::operator()(HostBlock* block) const noexcept {
    std::unique_ptr<HostBlock> owned(block);
    if (block->bytes_ < smallest_pinned_bytes || block->crossed_bytes_ == 0 || block->is_mapped_) {
        return;
    }
    const std::lock_guard guard(pool().mutex);
    auto& blocks = pool().blocks;
    pool().bytes += block->bytes_;
    blocks.push_back(std::move(owned));
    while (pool().bytes > pool().limit_bytes || blocks.size() > most_pooled_blocks) {
        pool().bytes -= blocks.front()->bytes_;
        blocks.erase(blocks.begin());
    }
}

void HostBlock::empty_pool() {
    const std::lock_guard guard(pool().mutex);
    pool().blocks.clear();
    pool().bytes = 0;
}

bool HostBlock::pin_if_it_pays() {
    // The block is a little larger than what it holds.
    const bool pays =
        bytes_ >= smallest_pinned_bytes && crossed_bytes_ >= crossings_to_repay_pinning * (bytes_ / 4 * 3);
    State expected = State::pageable;
    if (!pays || !state_.compare_exchange_strong(expected, State::refused)) {
        return false;
    }
#ifdef TUTTI_HAS_CUDA
    if (succeeds(cudaHostRegister(data_, bytes_, cudaHostRegisterPortable))) {
        pinned_in_ = InContext::current();
        state_ = State::pinned;
    }
#endif
    return true;
}

}  // namespace tutti::runtime
