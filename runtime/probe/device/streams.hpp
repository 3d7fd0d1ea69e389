// Passes over a buffer in global memory that is far larger than the caches.
#pragma once

#include "probe/device/session.hpp"

namespace tutti::runtime::devices {

/// Every rate is in GB/s, of the bytes that the kernel asks for.
class Streams {
public:
    explicit Streams(Session& session);

    Kernel triad_kernel(std::size_t width) const { return kernel_at("triad", width); }

    /// a = b + factor * c, counting the bytes read and written.
    Figure triad(std::size_t width, std::optional<std::size_t> group_size = {});
    Figure read(std::size_t width);
    /// Neighbouring items read single words that lie `stride` apart.
    Figure read_strided(Word stride);
    Figure read_random();

    std::size_t bytes() const { return word_count_ * sizeof(Word); }

private:
    Kernel kernel_at(const char* name, std::size_t width) const;
    void fill();
    /// For the kernels whose items each sum some reads. `place` gives the first word of the read of that
    /// number.
    Figure sum_reads(const Kernel& kernel, std::size_t reads, std::size_t width, std::optional<Word> pattern,
                     const std::function<std::size_t(std::size_t number)>& place);

    Session& session_;
    std::size_t word_count_;  ///< a power of two
    Memory words_;
    bool is_filled_ = false;
};

}  // namespace tutti::runtime::devices
