#include "../../examples/spmv/matrix_market.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using Rows = std::vector<std::vector<double>>;
using testing::HasSubstr;
using testing::ThrowsMessage;

Rows dense(const SparseMatrix& matrix) {
    Rows rows(matrix.rows, std::vector<double>(matrix.cols));
    for (int row = 0; row < matrix.rows; ++row) {
        for (int entry = matrix.row_offsets[row]; entry < matrix.row_offsets[row + 1]; ++entry) {
            rows[row].at(matrix.col_indices[entry]) = matrix.values[entry];
        }
    }
    return rows;
}

SparseMatrix read_text(const std::string& text) {
    std::istringstream stream(text);
    return read_matrix_market(stream, "a.mtx");
}

std::string file_of(const std::string& kind, const std::string& body) {
    return "%%MatrixMarket matrix " + kind + "\n" + body;
}

Rows read_rows(const std::string& kind, const std::string& body) {
    return dense(read_text(file_of(kind, body)));
}

TEST(MatrixMarket, ReadsEachFieldAndSymmetry) {
    EXPECT_EQ(read_rows("coordinate real general", "3 2 2\n3 1 -1.5\n1 2 2e3\n"),
              (Rows{{0, 2000}, {0, 0}, {-1.5, 0}}));
    EXPECT_EQ(read_rows("coordinate integer symmetric", "2 2 2\n1 1 3\n2 1 -4\n"), (Rows{{3, -4}, {-4, 0}}));
    EXPECT_EQ(read_rows("coordinate pattern symmetric", "2 2 1\n1 2\n"), (Rows{{0, 1}, {1, 0}}));
    EXPECT_EQ(read_rows("coordinate real skew-symmetric", "2 2 1\n2 1 5\n"), (Rows{{0, -5}, {5, 0}}));
    EXPECT_EQ(read_rows("coordinate real general", "0 0 0\n"), Rows{});
}

TEST(MatrixMarket, ReadsArraysByColumn) {
    EXPECT_EQ(read_rows("array real general", "2 3\n1\n2\n3\n4\n5\n6\n"), (Rows{{1, 3, 5}, {2, 4, 6}}));
    EXPECT_EQ(read_rows("array real symmetric", "2 2\n1\n2\n3\n"), (Rows{{1, 2}, {2, 3}}));
    EXPECT_EQ(read_rows("array integer skew-symmetric", "3 3\n1\n2\n3\n"),
              (Rows{{0, -1, -2}, {1, 0, -3}, {2, 3, 0}}));
}

TEST(MatrixMarket, SortsEntriesAndAddsDuplicates) {
    const SparseMatrix matrix =
        read_text(file_of("coordinate real general", "2 2 4\n2 2 1\n1 2 8\n2 1 0\n2 2 2\n"));
    EXPECT_EQ(matrix.row_offsets, (std::vector{0, 1, 3}));
    EXPECT_EQ(matrix.col_indices, (std::vector{1, 0, 1}));
    EXPECT_EQ(matrix.values, (std::vector{8.0, 0.0, 3.0}));
}

TEST(MatrixMarket, ReadsFilesAsOtherProgramsWriteThem) {
    EXPECT_EQ(dense(read_text("\xEF\xBB\xBF%%matrixmarket MATRIX Coordinate Real General\r\n% caf\xE9\r\n\r\n"
                              "  1\t3  3 \r\n1 1 +1.25D+02\r\n\r\n% halfway\r\n1 2 .5d0\r\n1 3 -2.E-1")),
              (Rows{{125, 0.5, -0.2}}));
}

TEST(MatrixMarket, NamesTheLineAndTheCause) {
    const std::string real = "coordinate real general";
    const std::vector<std::pair<std::string, std::string>> faults{
        {"", "1: error: the file is empty"},
        {"\x1F\x8B\x08", "1: error: expected '%%MatrixMarket', not '?\?\?'"},
        {std::string(100'000, 'x'), "1: error: the line is over 64 KiB long"},
        {"%%MatrixMarket matrix array real general\r1 1\r5\r",
         "1: error: lines end in a bare carriage return"},
        {file_of("coordinate real", ""), "1: error: expected '%%MatrixMarket matrix FORMAT FIELD SYMMETRY'"},
        {file_of("coordinate complex general", ""), "1: error: 'complex' is not supported"},
        {file_of("array pattern general", ""), "1: error: 'pattern' is not supported"},
        {file_of(real, "% nothing\n"), "2: error: the file ends before the matrix's size"},
        {file_of(real, "-2 2 1\n"), "2: error: the row count '-2' is outside 0 to"},
        {file_of(real, "2 2 99999999999999999999\n"),
         "2: error: the entry count '99999999999999999999' is outside"},
        {file_of(real, "2000000000 2 1\n1 1 1\n"),
         "2: error: a matrix of 2000000000 x 2 is too large for its 1"},
        {file_of(real, "2000000000 2000000000 2000000000\n1 1 1\n"),
         "3: error: the file ends after 1 of the"},
        {file_of("array real general", "50000 50000\n"), "2: error: an array of 50000 x 50000 is too large"},
        {file_of(real, "2 2 1\n1 1 1\n2 2 1\n"), "4: error: the file goes on after the 1 entries"},
        {file_of(real, "2 2 1\n1 1\n"), "3: error: expected 'ROW COLUMN VALUE', but the line has 2 words"},
        {file_of(real, "2 2 1\n0 1 1\n"), "3: error: the row '0' is outside 1 to 2"},
        {file_of(real, "2 2 1\n1 3 1\n"), "3: error: the column '3' is outside 1 to 2"},
        {file_of(real, "2 2 1\n1.5 1 1\n"), "3: error: the row '1.5' is not a whole number"},
        {file_of(real, "2 2 1\n1 1 1,5\n"), "3: error: the value '1,5' is not a finite number"},
        {file_of(real, "2 2 1\n1 1 nan\n"), "3: error: the value 'nan' is not a finite number"},
        {file_of(real, "2 2 1\n1 1 1e999\n"), "3: error: the value '1e999' is beyond double precision"},
        {file_of(real, "3 2 3\n1 1 1\n3 2 1e308\n3 2 1e308\n"),
         "5: error: the entries for row 3, column 2 add up to more than double precision holds"},
        {file_of("coordinate integer general", "2 2 1\n1 1 0.5\n"),
         "3: error: the value '0.5' is no integer"},
        {file_of("coordinate real symmetric", "2 3 0\n"), "2: error: a matrix of 2 x 3 cannot be symmetric"},
        {file_of("coordinate real symmetric", "2 2 2\n1 2 1\n2 1 1\n"),
         "4: error: entries lie on both sides"},
        {file_of("coordinate real skew-symmetric", "2 2 1\n1 1 1\n"),
         "3: error: a skew-symmetric matrix has"},
    };
    for (const auto& fault : faults) {
        EXPECT_THAT([&] { read_text(fault.first); },
                    ThrowsMessage<MatrixMarketError>(HasSubstr("a.mtx:" + fault.second)));
    }
}

TEST(MatrixMarket, NamesAFileThatCannotBeRead) {
    EXPECT_THAT(
        [] { read_matrix_market("absent/a.mtx"); },
        ThrowsMessage<MatrixMarketError>(HasSubstr("absent/a.mtx: error: cannot open the file: No such")));
    EXPECT_THAT([] { read_matrix_market("."); },
                ThrowsMessage<MatrixMarketError>(HasSubstr("Is a directory")));
}

TEST(SparseMatrix, RepeatsAlongTheDiagonal) {
    const SparseMatrix block = assemble(1, 2, {{0, 1, 5}});
    EXPECT_EQ(dense(repeat_along_diagonal(block, 2)), (Rows{{0, 5, 0, 0}, {0, 0, 0, 5}}));
    EXPECT_THROW(repeat_along_diagonal(block, 1 << 30), std::length_error);
}

TEST(SparseMatrix, MakesALaplacian) {
    EXPECT_EQ(dense(laplacian(2)), (Rows{{4, -1, -1, 0}, {-1, 4, 0, -1}, {-1, 0, 4, -1}, {0, -1, -1, 4}}));
    EXPECT_THROW(laplacian(30'000), std::length_error);
}

}  // namespace
