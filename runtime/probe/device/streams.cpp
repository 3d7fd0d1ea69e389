#include "probe/device/streams.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "probe/device/checking.hpp"

namespace tutti::runtime::devices {
namespace {

constexpr std::size_t mebibyte = std::size_t{1} << 20U;
constexpr std::size_t reads_per_item = 16;

std::size_t stream_bytes(Session& session) {
    // A GPU's OpenCL driver may name only its first cache. Beyond 4 GiB, the kernels' indices would not do.
    const std::size_t least_bytes = (session.traits().is_cpu ? 512 : 1024) * mebibyte;
    const std::size_t bytes = session.affordable_bytes(
        std::clamp(std::bit_ceil(3 * session.traits().cache_bytes), least_bytes, 4096 * mebibyte));
    if (bytes < mebibyte) {
        throw std::runtime_error("the device has no room for a buffer of 1 MiB");
    }
    return bytes;
}

}  // namespace

Streams::Streams(Session& session)
    : session_(session),
      word_count_(stream_bytes(session) / sizeof(Word)),
      words_(session.device().buffer(bytes())) {}

Kernel Streams::kernel_at(const char* name, std::size_t width) const {
    return session_.device().kernel(width == session_.traits().stream_width ? "essential" : "memory",
                                    fmt::format("{}_x{}", name, width));
}

Figure Streams::triad(std::size_t width, std::optional<std::size_t> group_size) {
    constexpr Word factor = 3;
    const Kernel kernel = triad_kernel(width);
    const std::size_t size = group_size.value_or(usual_group_size(kernel));
    const Grid grid = {word_count_ / 3 / width / size, size};
    const std::size_t length = grid.items() * width;
    const Arguments arguments = {words_, static_cast<Word>(grid.items()), factor};
    const auto pass = [&] { session_.device().launch(kernel, grid, arguments); };

    fill();
    is_filled_ = false;
    pass();
    expect_values<Word>(session_.device(), kernel.name, words_, length, [&](std::size_t at) {
        return scrambled(at + length) + factor * scrambled(at + 2 * length);
    });
    return giga_rate(static_cast<double>(3 * length * sizeof(Word)), session_.time_each(pass));
}

Figure Streams::read(std::size_t width) {
    return sum_reads(kernel_at("read", width), word_count_ / width, width, {},
                     [&](std::size_t number) { return number * width; });
}

Figure Streams::read_strided(Word stride) {
    return sum_reads(session_.device().kernel("memory", "gather_strided"), word_count_ / stride, 1, stride,
                     [&](std::size_t number) { return number * stride; });
}

Figure Streams::read_random() {
    // Each read fetches a line, so these few still bring in far more than the caches keep.
    const auto mask = static_cast<Word>(word_count_ - 1);
    return sum_reads(session_.device().kernel("memory", "gather_random"), word_count_ / 32, 1, mask,
                     [&](std::size_t number) { return scrambled(number) & mask; });
}

void Streams::fill() {
    if (!is_filled_) {
        const Kernel kernel = session_.device().kernel("essential", "fill");
        const std::size_t size = usual_group_size(kernel);
        session_.device().launch(kernel, {word_count_ / size, size}, {words_});
        is_filled_ = true;
    }
}

Figure Streams::sum_reads(const Kernel& kernel, std::size_t reads, std::size_t width,
                          std::optional<Word> pattern, const std::function<std::size_t(std::size_t)>& place) {
    const std::size_t size = usual_group_size(kernel);
    const Grid grid = {reads / reads_per_item / size, size};
    const Memory sums = session_.cleared(grid.items() * sizeof(Word));
    Arguments arguments = {sums, words_};
    if (pattern) {
        arguments.emplace_back(*pattern);
    }
    const auto pass = [&] { session_.device().launch(kernel, grid, arguments); };

    fill();
    pass();
    expect_values<Word>(session_.device(), kernel.name, sums, grid.items(), [&](std::size_t item) {
        const std::size_t first = item / size * size * reads_per_item + item % size;
        Word sum = 0;
        for (std::size_t done = 0; done < reads_per_item; ++done) {
            for (std::size_t lane = 0; lane < width; ++lane) {
                sum += scrambled(place(first + done * size) + lane);
            }
        }
        return sum;
    });
    return giga_rate(static_cast<double>(reads * width * sizeof(Word)), session_.time_each(pass));
}

}  // namespace tutti::runtime::devices
