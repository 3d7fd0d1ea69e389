#include <cstring>
#include <new>

#include "target/space.hpp"
#include "target/team_size.hpp"

namespace tutti::runtime {
namespace {

constexpr std::align_val_t cache_line{64};

class HostSpace final : public Space {
public:
    HostSpace() : Space({.name = "host"}) {}

    void enter(const tutti_variant& /*variant*/, tutti_entry entry, const tutti_argument* arguments,
               int threads) override {
        const TeamSize team(threads);
        const ExactTeams exact;
        entry(arguments);
        thread_count_left = omp_get_max_threads();
    }

    std::uintptr_t allocate(std::size_t bytes) override {
        return reinterpret_cast<std::uintptr_t>(::operator new(bytes, cache_line));
    }

    void release(std::uintptr_t buffer) noexcept override {
        ::operator delete(reinterpret_cast<void*>(buffer), cache_line);
    }

    ScratchPool& scratch() override { return lasting_host_space().Space::scratch(); }

    void copy_within(Rows to, Rows from, RowShape shape) override {
        for (std::size_t row = 0; row < shape.rows; ++row) {
            std::memcpy(reinterpret_cast<void*>(to.buffer + to.offset + row * to.pitch),
                        reinterpret_cast<const void*>(from.buffer + from.offset + row * from.pitch),
                        shape.row_bytes);
        }
    }
};

}  // namespace

Space& lasting_host_space() {
    static Space* const only = new HostSpace;
    return *only;
}

std::unique_ptr<Space> make_host_space() {
    return std::make_unique<HostSpace>();
}

}  // namespace tutti::runtime
