// libFuzzer's way in. Its inputs are too short to show quadratic time or deep recursion, so a part of the run
// goes to stretching them: a slice is repeated, and the time must grow no faster than the text.

#include <algorithm>
#include <cctype>
#include <csignal>
#include <cstdint>
#include <ctime>
#include <random>
#include <vector>

#include "target.hpp"

namespace tutti::fuzz {
namespace {

constexpr double share_for_stretching = 0.25;

double cpu_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

bool is_letter(char byte) {
    return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_';
}

class Stretcher {
public:
    /// The text alone decides what is repeated, so a find can be run again.
    explicit Stretcher(const std::string& text) : text_(text) {
        std::mt19937_64 random(std::hash<std::string>{}(text));
        // A slice that starts and ends at like places is most often a whole item, element or line.
        const std::string_view marks = "\n\n<<,,{([ ;.";
        const char mark = marks[random() % marks.size()];
        std::vector<std::size_t> places;
        for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at + 1)) {
            places.push_back(at);
        }
        if (places.size() > 1 && random() % 4 != 0) {
            const std::size_t first = random() % (places.size() - 1);
            start_ = places[first];
            end_ = places[std::min(first + 1 + random() % 3 * (random() % 3), places.size() - 1)];
        } else {
            start_ = random() % text.size();
            end_ = std::min(start_ + 1 + random() % 4 * (random() % 4), text.size());
        }
        // Copies that differ in a name are no duplicates.
        numbered_ = start_ + random() % (end_ - start_);
        is_numbered_ = random() % 2 == 0 && is_letter(text[numbered_]);
        while (numbered_ < end_ && is_letter(text[numbered_])) {
            ++numbered_;
        }
    }

    double seconds_at(std::size_t bytes) const {
        std::string text = text_.substr(0, end_);
        for (int copy = 1; text.size() < bytes; ++copy) {
            text.append(text_, start_, numbered_ - start_)
                .append(is_numbered_ ? std::to_string(copy) : "")
                .append(text_, numbered_, end_ - numbered_);
        }
        text.append(text_, end_);
        const double before = cpu_seconds();
        examine(text);
        return cpu_seconds() - before;
    }

    std::string description() const {
        return "repeat, " + std::string(is_numbered_ ? "numbered at @" : "as it is") + ": " +
               text_.substr(start_, numbered_ - start_) + (is_numbered_ ? "@" : "") +
               text_.substr(numbered_, end_ - numbered_);
    }

private:
    const std::string& text_;
    std::size_t start_ = 0;
    std::size_t end_ = 0;
    std::size_t numbered_ = 0;
    bool is_numbered_ = false;
};

// Four times the text takes sixteen times as long if time is quadratic. Noise seldom does that twice in a
// row.
void check_growth(const std::string& text) {
    constexpr double suspect_factor = 7;
    constexpr double telling_seconds = 0.5;
    const Stretcher stretcher(text);
    std::size_t bytes = std::max<std::size_t>(4 << 10, 4 * text.size());
    double seconds = stretcher.seconds_at(bytes);
    for (int steps = 1; bytes < (4 << 20); ++steps) {
        bytes *= 4;
        const double longer = stretcher.seconds_at(bytes);
        if (longer <= suspect_factor * seconds) {
            return;
        }
        require(steps == 1 || longer < telling_seconds, "time grows no faster than the input",
                stretcher.description() + "\n" + std::to_string(bytes) + " bytes took " +
                    std::to_string(longer) + " s, and a quarter of that " + std::to_string(seconds) + " s");
        seconds = longer;
    }
}

}  // namespace
}  // namespace tutti::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names

/// libFuzzer counts wall time. With this, a limit on CPU time ends it in good order.
extern "C" int LLVMFuzzerInitialize(int*, char***) {
    std::signal(SIGXCPU, [](int) { std::raise(SIGUSR1); });
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace tutti::fuzz;
    static double stretching_seconds = 0;
    const std::string text(data, data + size);
    examine(text);
    if (const double now = cpu_seconds(); size > 0 && stretching_seconds <= share_for_stretching * now) {
        check_growth(text);
        stretching_seconds += cpu_seconds() - now;
    }
    return 0;
}

// NOLINTEND(readability-identifier-naming)
