// A Matrix Market file is refused with its line, or gives a sound CSR matrix that is written and read alike.

#include <fmt/core.h>

#include <cmath>
#include <sstream>

#include "../../examples/spmv/matrix_market.hpp"
#include "target.hpp"

namespace tutti::fuzz {
namespace {

SparseMatrix read_text(const std::string& text) {
    std::istringstream stream(text);
    return read_matrix_market(stream, "a.mtx");
}

std::string text_of(const SparseMatrix& matrix) {
    std::string text = fmt::format("%%MatrixMarket matrix coordinate real general\r\n{} {} {}\r\n",
                                   matrix.rows, matrix.cols, matrix.entries());
    for (int row = 0; row < matrix.rows; ++row) {
        for (int entry = matrix.row_offsets[row]; entry < matrix.row_offsets[row + 1]; ++entry) {
            text += fmt::format("{} {} {}\r\n", row + 1, matrix.col_indices[entry] + 1, matrix.values[entry]);
        }
    }
    return text;
}

void check_soundness(const SparseMatrix& matrix) {
    const std::vector<int>& offsets = matrix.row_offsets;
    require(matrix.rows >= 0 && matrix.cols >= 0 && std::ssize(offsets) == matrix.rows + 1 && offsets[0] == 0,
            "there is an offset for each row, from zero");
    require(std::ssize(matrix.values) == offsets.back() && std::ssize(matrix.col_indices) == offsets.back(),
            "the last offset counts the entries");
    for (int row = 0; row < matrix.rows; ++row) {
        require(offsets[row] <= offsets[row + 1], "offsets never fall");
        for (int entry = offsets[row], before = -1; entry < offsets[row + 1]; ++entry) {
            const int col = matrix.col_indices[entry];
            require(col > before && col < matrix.cols, "a row's columns rise, within the matrix");
            require(std::isfinite(matrix.values[entry]), "values are finite");
            before = col;
        }
    }
}

}  // namespace

bool examine(const std::string& text) {
    SparseMatrix matrix;
    try {
        matrix = read_text(text);
    } catch (const MatrixMarketError& fault) {
        const std::string_view message = fault.what();
        require(message.starts_with("a.mtx:") && message.find(": error: ") != std::string::npos &&
                    message.size() < 300,
                "a refusal is a short line with the place", message);
        return false;
    }
    require(std::max(matrix.rows, matrix.cols) <= 10'000'000 + 16 * std::ssize(text),
            "memory is in proportion to the file");
    // Millions of empty rows would take most of the run, and show nothing new.
    if (matrix.rows <= 10'000 + std::ssize(text) && matrix.cols <= 10'000'000) {
        check_soundness(matrix);
        const std::string written = text_of(matrix);
        require_same(written, text_of(read_text(written)), "a matrix is written and read alike");
    }
    return true;
}

}  // namespace tutti::fuzz
