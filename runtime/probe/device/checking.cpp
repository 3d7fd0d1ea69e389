#include "probe/device/checking.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace tutti::runtime::devices {

template <class Value>
void expect_values(Accelerator& device, const std::string& maker, const Memory& values, std::size_t count,
                   const std::function<Value(std::size_t)>& expected, double tolerance) {
    std::vector<Value> stretch(std::min<std::size_t>(count, 1024));
    const std::size_t last = count - stretch.size();
    for (const std::size_t first : {std::size_t{0}, last / 2, last}) {
        device.download(stretch.data(), values, first * sizeof(Value), stretch.size() * sizeof(Value));
        for (std::size_t at = 0; at < stretch.size(); ++at) {
            const double found = stretch[at];
            const double right = expected(first + at);
            if (std::isnan(found) || std::abs(found - right) > tolerance * std::abs(right)) {
                throw std::runtime_error(
                    fmt::format("{} gave a wrong result: value {} is {}, and should be {}", maker, first + at,
                                found, right));
            }
        }
    }
}

template void expect_values(Accelerator&, const std::string&, const Memory&, std::size_t,
                            const std::function<Word(std::size_t)>&, double);
template void expect_values(Accelerator&, const std::string&, const Memory&, std::size_t,
                            const std::function<float(std::size_t)>&, double);
template void expect_values(Accelerator&, const std::string&, const Memory&, std::size_t,
                            const std::function<double(std::size_t)>&, double);

}  // namespace tutti::runtime::devices
