#include "matrix_market.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <fstream>
#include <initializer_list>
#include <limits>
#include <string_view>
#include <utility>
#include <vector>

namespace {

constexpr std::int64_t most_indexable = std::numeric_limits<int>::max() - 1;

/// A word of the file, fit for a terminal.
std::string shown(std::string_view word) {
    std::string text(word.substr(0, 40));
    std::ranges::replace_if(text, [](unsigned char letter) { return std::isprint(letter) == 0; }, '?');
    return "'" + text + (word.size() > text.size() ? "...'" : "'");
}

/// The file as lines of lower-case words, with faults reported at the current line.
class Lines {
public:
    Lines(std::istream& stream, std::string name) : stream_(stream), name_(std::move(name)) {}

    /// Moves to the next line that is not blank.
    bool next() {
        words_.clear();
        while (words_.empty() && stream_.peek() != std::istream::traits_type::eof()) {
            ++number_;
            if (!stream_.getline(buffer_.data(), static_cast<std::streamsize>(buffer_.size()))) {
                fail("the line is over 64 KiB long, so this is not text with Unix or Windows line ends");
            }
            split(stream_.gcount() - (stream_.eof() ? 0 : 1));
        }
        if (stream_.bad()) {
            fail(std::string("cannot read the file: ") + std::strerror(errno));
        }
        return !words_.empty();
    }

    /// Moves to the next line that is neither blank nor a comment.
    bool next_data() {
        while (next() && words_[0].starts_with('%')) {
        }
        return !words_.empty();
    }

    [[noreturn]] void fail(const std::string& cause) const {
        throw MatrixMarketError(name_ + ":" + std::to_string(std::max<std::int64_t>(number_, 1)) +
                                ": error: " + cause);
    }

    void expect(std::size_t count, const char* form) const {
        if (words_.size() != count) {
            fail(std::string("expected '") + form + "', but the line has " + std::to_string(words_.size()) +
                 (words_.size() == 1 ? " word: " : " words, from ") + shown(words_[0]));
        }
    }

    std::string_view word(std::size_t index) const { return words_[index]; }

    std::string_view one_of(std::size_t index, std::initializer_list<std::string_view> choices) const {
        const auto* found = std::ranges::find(choices, words_[index]);
        if (found == choices.end()) {
            std::string known;
            for (const std::string_view choice : choices) {
                known.append(known.empty() ? "" : " or ").append(choice);
            }
            fail(shown(words_[index]) + " is not supported; expected " + known);
        }
        return *found;
    }

    std::int64_t integer(std::size_t index, const char* what, std::int64_t low, std::int64_t high) const {
        std::int64_t number = 0;
        const std::errc fault = parse(words_[index], number);
        if (fault == std::errc::invalid_argument) {
            fail(std::string("the ") + what + " " + shown(words_[index]) + " is not a whole number");
        }
        if (fault != std::errc{} || number < low || number > high) {
            fail(std::string("the ") + what + " " + shown(words_[index]) + " is outside " +
                 std::to_string(low) + " to " + std::to_string(high));
        }
        return number;
    }

    double real(std::size_t index) const {
        std::string text(words_[index]);
        std::ranges::replace(text, 'd', 'e');  // Fortran's double-precision exponent
        double number = 0;
        const std::errc fault = parse(text, number);
        if (fault == std::errc::result_out_of_range) {
            fail("the value " + shown(words_[index]) + " is beyond double precision");
        }
        if (fault != std::errc{} || !std::isfinite(number)) {
            fail("the value " + shown(words_[index]) + " is not a finite number such as -1.5 or 2e3");
        }
        return number;
    }

private:
    template <class Number>
    static std::errc parse(std::string_view text, Number& number) {
        if (text.starts_with('+') && !text.starts_with("+-")) {
            text.remove_prefix(1);
        }
        const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
        return result.ptr == text.data() + text.size() ? result.ec : std::errc::invalid_argument;
    }

    void split(std::size_t length) {
        std::transform(buffer_.data(), buffer_.data() + length, buffer_.data(),
                       [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
        std::string_view rest(buffer_.data(), length);
        if (constexpr std::string_view mark = "\xEF\xBB\xBF"; number_ == 1 && rest.starts_with(mark)) {
            rest.remove_prefix(mark.size());
        }
        constexpr std::string_view blanks = " \t\r";
        if (rest.find_first_not_of(blanks, rest.find('\r')) != std::string_view::npos) {
            fail("lines end in a bare carriage return; save the file with Unix or Windows line ends");
        }
        for (std::size_t at = rest.find_first_not_of(blanks); at != std::string_view::npos;) {
            const std::size_t end = rest.find_first_of(blanks, at);
            words_.push_back(rest.substr(at, end - at));
            at = rest.find_first_not_of(blanks, end);
        }
    }

    std::istream& stream_;
    std::string name_;
    std::int64_t number_ = 0;
    std::vector<char> buffer_ = std::vector<char>(std::size_t{64} * 1024);
    std::vector<std::string_view> words_;
};

struct Header {
    bool is_array = false;
    std::string_view field;
    int mirror_sign = 0;  ///< what an entry's mirror image is multiplied by; zero where it has none
    int rows = 0;
    int cols = 0;
    std::int64_t stored = 0;
};

Header read_banner(Lines& lines) {
    if (!lines.next()) {
        lines.fail("the file is empty");
    }
    if (lines.word(0) != "%%matrixmarket") {
        lines.fail("expected '%%MatrixMarket', not " + shown(lines.word(0)) +
                   "; the file must be uncompressed Matrix Market text, in ASCII or UTF-8");
    }
    lines.expect(5, "%%MatrixMarket matrix FORMAT FIELD SYMMETRY");
    lines.one_of(1, {"matrix"});
    Header header;
    header.is_array = lines.one_of(2, {"coordinate", "array"}) == "array";
    header.field = header.is_array ? lines.one_of(3, {"real", "integer"})
                                   : lines.one_of(3, {"real", "integer", "pattern"});
    const std::string_view symmetry = lines.one_of(4, {"general", "symmetric", "skew-symmetric"});
    if (symmetry != "general") {
        header.mirror_sign = symmetry == "symmetric" ? 1 : -1;
    }
    return header;
}

void read_sizes(Lines& lines, Header& header) {
    if (!lines.next_data()) {
        lines.fail("the file ends before the matrix's size");
    }
    lines.expect(header.is_array ? 2 : 3, header.is_array ? "ROWS COLUMNS" : "ROWS COLUMNS ENTRIES");
    const std::int64_t rows = lines.integer(0, "row count", 0, most_indexable);
    const std::int64_t cols = lines.integer(1, "column count", 0, most_indexable);
    const std::string shape = std::to_string(rows) + " x " + std::to_string(cols);
    if (header.mirror_sign != 0 && rows != cols) {
        lines.fail("a matrix of " + shape + " cannot be symmetric");
    }
    if (header.is_array) {
        if (rows * cols > most_indexable) {
            lines.fail("an array of " + shape + " is too large for 32-bit indices");
        }
        header.stored = header.mirror_sign == 0 ? rows * cols : rows * (rows + header.mirror_sign) / 2;
    } else {
        header.stored =
            lines.integer(2, "entry count", 0, most_indexable / (header.mirror_sign == 0 ? 1 : 2));
    }
    // Rows and columns cost memory even when empty. This keeps it in proportion to the file's real size.
    if (std::max(rows, cols) > 10'000'000 + 16 * header.stored) {
        lines.fail("a matrix of " + shape + " is too large for its " + std::to_string(header.stored) +
                   " entries: nearly all its rows or columns would be empty");
    }
    header.rows = static_cast<int>(rows);
    header.cols = static_cast<int>(cols);
}

double read_value(const Lines& lines, const Header& header, std::size_t index) {
    const double value = header.field == "pattern" ? 1 : lines.real(index);
    if (header.field == "integer" && value != std::trunc(value)) {
        lines.fail("the value " + shown(lines.word(index)) + " is no integer, though the first line says so");
    }
    return value;
}

Entry read_coordinate(const Lines& lines, const Header& header) {
    const bool is_pattern = header.field == "pattern";
    lines.expect(is_pattern ? 2 : 3, is_pattern ? "ROW COLUMN" : "ROW COLUMN VALUE");
    return {static_cast<int>(lines.integer(0, "row", 1, header.rows) - 1),
            static_cast<int>(lines.integer(1, "column", 1, header.cols) - 1), read_value(lines, header, 2)};
}

/// An array runs down each column in turn; a symmetric one starts each at the diagonal, a skew one below it.
Entry read_array_element(const Lines& lines, const Header& header, const Entry& previous) {
    lines.expect(1, "VALUE");
    Entry entry{previous.row + 1, previous.col, read_value(lines, header, 0)};
    if (entry.row == header.rows) {
        ++entry.col;
        entry.row = header.mirror_sign == 0 ? 0 : entry.col + (header.mirror_sign < 0 ? 1 : 0);
    }
    return entry;
}

std::vector<Entry> read_entries(Lines& lines, const Header& header) {
    const std::string promised = std::to_string(header.stored) + " entries that its size line gives";
    std::vector<Entry> entries;  // not reserved, since the count may be false
    Entry entry{header.mirror_sign < 0 ? 0 : -1, 0, 0};
    bool has_lower = false;
    bool has_upper = false;
    for (std::int64_t count = 0; count < header.stored; ++count) {
        if (!lines.next_data()) {
            lines.fail("the file ends after " + std::to_string(count) + " of the " + promised);
        }
        entry = header.is_array ? read_array_element(lines, header, entry) : read_coordinate(lines, header);
        entries.push_back(entry);
        if (header.mirror_sign < 0 && entry.row == entry.col && entry.value != 0) {
            lines.fail("a skew-symmetric matrix has only zeros on its diagonal");
        }
        if (header.mirror_sign != 0 && entry.row != entry.col) {
            (entry.row > entry.col ? has_lower : has_upper) = true;
            if (has_lower && has_upper) {
                lines.fail("entries lie on both sides of the diagonal; keep one triangle, or say 'general'");
            }
            entries.push_back({entry.col, entry.row, header.mirror_sign * entry.value});
        }
    }
    if (lines.next_data()) {
        lines.fail("the file goes on after the " + promised);
    }
    return entries;
}

}  // namespace

SparseMatrix read_matrix_market(std::istream& stream, const std::string& name) {
    Lines lines(stream, name);
    Header header = read_banner(lines);
    read_sizes(lines, header);
    SparseMatrix matrix = assemble(header.rows, header.cols, read_entries(lines, header));
    const auto infinite =
        std::ranges::find_if(matrix.values, [](double value) { return !std::isfinite(value); });
    if (infinite != matrix.values.end()) {
        const auto entry = infinite - matrix.values.begin();
        const auto row = std::ranges::upper_bound(matrix.row_offsets, entry) - matrix.row_offsets.begin();
        lines.fail("the entries for row " + std::to_string(row) + ", column " +
                   std::to_string(matrix.col_indices[entry] + 1) +
                   " add up to more than double precision holds");
    }
    return matrix;
}

SparseMatrix read_matrix_market(const std::string& path) {
    std::ifstream stream(path, std::ios::binary);
    if (!stream) {
        throw MatrixMarketError(path + ": error: cannot open the file: " + std::strerror(errno));
    }
    return read_matrix_market(stream, path);
}
