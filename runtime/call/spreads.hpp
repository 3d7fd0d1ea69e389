// Completes a call's context with the spread of each CSR operand's row lengths. Needs the monitor's lock.
#pragma once

#include <cstdint>
#include <vector>

namespace tutti::runtime {

struct Call;

/// Remembers them by where the offsets lie. A stale one costs some speed, and never a result.
class Spreads {
public:
    /// `on_host` is false for a call that a device variant makes.
    void complete_context(Call& call, bool on_host);

private:
    struct Remembered {
        std::uint64_t place = 0;
        std::uint64_t content = 0;
        double spread = 1;
    };

    double spread_of(const Call& call, std::size_t parameter, bool on_host);

    std::vector<Remembered> remembered_;
};

}  // namespace tutti::runtime
