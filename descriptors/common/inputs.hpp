// For making training inputs. They run to gigabytes and training has seconds, so each element follows from
// its index, and all cores fill them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

namespace tutti::library {

/// Multiplications carry each bit upwards, and shifts bring it down again.
inline std::uint32_t scramble(std::uint32_t bits) {
    for (int round = 0; round < 2; ++round) {
        bits = (bits ^ (bits >> 15)) * 0x9e3779b1U;
    }
    return bits ^ (bits >> 16);
}

/// From 0 up to 1, by `seed`.
inline double fraction(std::uint32_t seed) {
    return scramble(seed) * 0x1p-32;
}

template <class T>
std::unique_ptr<T[]> uninitialised(std::size_t count) {
    return std::unique_ptr<T[]>(new T[count]);
}

template <class T, class Element>
std::unique_ptr<T[]> tabulate(std::size_t count, Element element) {
    auto elements = uninitialised<T>(count);
    T* data = elements.get();
#pragma omp parallel for schedule(static) if (count > 100000)
    for (std::size_t index = 0; index < count; ++index) {
        data[index] = element(static_cast<std::uint32_t>(index));
    }
    return elements;
}

/// Evenly spread from -1 to 1, in no order.
inline std::unique_ptr<float[]> random_floats(std::size_t count) {
    return tabulate<float>(count, [](std::uint32_t index) {
        return static_cast<float>(static_cast<std::int32_t>(scramble(index))) * 0x1p-31F;
    });
}

}  // namespace tutti::library
