// Random bytes seldom leave XML or JSON whole, so most changes keep to one value, one number or one line.

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <string>
#include <utility>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace {

class Mutator {
public:
    Mutator(std::string text, unsigned seed) : text_(std::move(text)), random_(seed) {}

    std::string mutated() {
        const Span value = around_any(below(2) == 0 ? "\"" : "()");
        const Span line = around_any("\n");
        switch (below(6)) {
            case 0:
                return replaced(any_number(), odd_number());
            case 1:
                return replaced(any_number(),
                                std::to_string(below(100)) + "e" + std::to_string(below(40) - 20));
            case 2:
                return replaced(value, with_random_bytes(text_of(value)));
            case 3:
                return replaced(value, text_of(around_any("\"")));
            case 4:
                return replaced(line, text_of(line) + "\n" + text_of(around_any("\n")));
            default:
                return replaced(line, below(2) == 0 ? "" : text_of(line) + "\n" + text_of(line));
        }
    }

private:
    struct Span {
        std::size_t start;
        std::size_t end;
    };

    int below(std::size_t count) { return static_cast<int>(random_() % count); }
    std::string text_of(Span span) const { return text_.substr(span.start, span.end - span.start); }

    std::string replaced(Span span, const std::string& part) const {
        return text_.substr(0, span.start) + part + text_.substr(span.end);
    }

    Span around_any(const char* marks) {
        const std::size_t end = std::min(text_.find_first_of(marks, below(text_.size())), text_.size());
        return {end == 0 ? 0 : text_.find_last_of(marks, end - 1) + 1, end};
    }

    Span any_number() {
        constexpr const char* letters = "0123456789.e-";
        const std::size_t digit = text_.find_first_of("0123456789", below(text_.size()));
        return digit == std::string::npos
                   ? Span{0, 0}
                   : Span{text_.find_last_not_of(letters, digit) + 1,
                          std::min(text_.find_first_not_of(letters, digit), text_.size())};
    }

    std::string odd_number() {
        static constexpr std::array numbers = {
            "0",     "-1",         "1",          "0.99999",          "1e-12", "9.9999e8", "1e18",   "1e30",
            "1e308", "2147483647", "4294967296", "9007199254740993", "1e-30", "-0.0",     "1e-320", "9999.6"};
        return numbers[below(numbers.size())];
    }

    static std::string with_random_bytes(std::string part) {
        const std::size_t size = part.size();
        part.resize(size + 32);
        part.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(part.data()), size, part.size()));
        return part;
    }

    std::string text_;
    std::minstd_rand random_;
};

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most,
                                               unsigned seed) {
    if (size == 0 || seed % 3 == 0) {
        return LLVMFuzzerMutate(data, size, most);
    }
    const std::string text = Mutator({data, data + size}, seed).mutated().substr(0, most);
    std::ranges::copy(text, data);
    return text.empty() ? size : text.size();
}
