#include <omp.h>

#include <cstring>
#include <new>

#include "target/space.hpp"

namespace tutti::runtime {
namespace {

constexpr std::align_val_t cache_line{64};

/// Leaves the application's own thread count as it was.
class TeamSize {
public:
    explicit TeamSize(int threads) : before_(omp_get_max_threads()) { omp_set_num_threads(threads); }
    ~TeamSize() { omp_set_num_threads(before_); }
    TeamSize(const TeamSize&) = delete;
    TeamSize& operator=(const TeamSize&) = delete;

private:
    int before_;
};

class HostSpace final : public Space {
public:
    HostSpace() : Space({.name = "host"}) {}

    // A sequential variant gets one thread too, in case a library that it calls uses OpenMP.
    void enter(const tutti_variant& /*variant*/, tutti_entry entry, const tutti_argument* arguments,
               int threads) override {
        const TeamSize team(threads);
        entry(arguments);
    }

    std::uintptr_t allocate(std::size_t bytes) override {
        return reinterpret_cast<std::uintptr_t>(::operator new(bytes, cache_line));
    }

    void release(std::uintptr_t buffer) noexcept override {
        ::operator delete(reinterpret_cast<void*>(buffer), cache_line);
    }

    void copy_within(Rows to, Rows from, RowShape shape) override {
        for (std::size_t row = 0; row < shape.rows; ++row) {
            std::memcpy(reinterpret_cast<void*>(to.buffer + to.offset + row * to.pitch),
                        reinterpret_cast<const void*>(from.buffer + from.offset + row * from.pitch),
                        shape.row_bytes);
        }
    }
};

}  // namespace

std::unique_ptr<Space> make_host_space() {
    return std::make_unique<HostSpace>();
}

}  // namespace tutti::runtime
