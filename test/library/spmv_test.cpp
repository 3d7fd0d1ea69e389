#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <limits>
#include <string>
#include <vector>

#include "../../bench/problems/product.hpp"
#include "../../examples/spmv/matrix_market.hpp"
#include "components.hpp"
#include "each_variant.hpp"

namespace {

std::vector<double> reference(const SparseMatrix& matrix, const std::vector<double>& x) {
    std::vector<double> y(matrix.rows);
    for (int entry = 0, row = 0; entry < matrix.entries(); ++entry) {
        while (entry >= matrix.row_offsets[row + 1]) {
            ++row;
        }
        y[row] += matrix.values[entry] * x[matrix.col_indices[entry]];
    }
    return y;
}

template <class T>
void overwrite(tutti::Vector<T>& vector, const std::vector<T>& source) {
    auto elements = vector.write();
    std::ranges::copy(source, elements.begin());
}

class Spmv : public EachVariant {
protected:
    SparseMatrix with_row_lengths(const std::vector<int>& lengths, int cols) {
        std::vector<Entry> entries;
        int row = 0;
        for (const int length : lengths) {
            auto col = static_cast<int>(random_() % (cols - length + 1));
            for (const double value : eighths(length)) {
                entries.push_back({row, col++, value});
            }
            ++row;
        }
        return assemble(row, cols, entries);
    }

    /// Rows of up to twice `mean` entries, empty ones among them.
    std::vector<int> uneven(int rows, int mean) {
        std::vector<int> lengths(rows);
        std::ranges::generate(lengths, [&] { return static_cast<int>(random_() % (2 * mean + 1)); });
        return lengths;
    }

    void check(const std::vector<int>& lengths, int cols) {
        const SparseMatrix a = with_row_lengths(lengths, cols);
        const std::vector<double> x = eighths(cols);
        std::vector<double> y(a.rows, std::numeric_limits<double>::quiet_NaN());
        spmv(a.rows, a.cols, a.entries(), a.values, a.row_offsets, a.col_indices, x, y);
        EXPECT_EQ(y, reference(a, x)) << a.rows << " x " << a.cols << " with " << a.entries() << " entries";
    }
};

TEST_P(Spmv, MultipliesEveryShape) {
    check({}, 0);
    check({}, 5);
    check({0, 0, 0}, 0);
    check({0, 0, 0}, 4);
    check({1}, 1);
    check({5000}, 6000);
    check({0, 0, 3, 0, 0}, 3);
    // These means reach each number of lanes that a device gives a row.
    for (const int mean : {1, 3, 6, 12, 24, 48, 100, 700}) {
        check(uneven(517, mean), 1500);
    }
    // Rows just under and over the length at which a device sets them aside; long ones first, last and
    // adjacent.
    for (const int mean : {1, 12}) {
        std::vector<int> lengths{3000, 2999, 31, 32, 33, 64, 65, 128, 129, 256, 257};
        const std::vector<int> rest = uneven(9000, mean);
        lengths.insert(lengths.end(), rest.begin(), rest.end());
        lengths.push_back(1025);
        check(lengths, 3000);
    }
}

TEST_P(Spmv, FollowsChangesToContainers) {
    const std::vector<int> lengths = uneven(700, 5);
    SparseMatrix a = with_row_lengths(lengths, 300);
    Product product(a);
    product.iterate(2);
    EXPECT_EQ(on_host(product.y), reference(a, on_host(product.x)));

    // Another structure, in the same memory.
    a = with_row_lengths({lengths.rbegin(), lengths.rend()}, 300);
    overwrite(product.values, a.values);
    overwrite(product.row_offsets, a.row_offsets);
    overwrite(product.col_indices, a.col_indices);
    product.iterate(1);
    EXPECT_EQ(on_host(product.y), reference(a, on_host(product.x)));

    // The same matrix, with vectors elsewhere.
    const std::vector<double> x = eighths(a.cols);
    tutti::Vector<double> other_x(x.begin(), x.end());
    tutti::Vector<double> other_y(a.rows);
    spmv(a.rows, a.cols, a.entries(), product.values, product.row_offsets, product.col_indices, other_x,
         other_y);
    EXPECT_EQ(on_host(other_y), reference(a, x));
}

TEST_P(Spmv, GivesTheExpectedValuesForRealMatrices) {
    const char* data = std::getenv("TUTTI_DATA");
    const auto folder = std::filesystem::path(data == nullptr ? "../shared/data" : data) / "matrices";
    std::ifstream table(folder / "expected.tsv");
    if (!table) {
        GTEST_SKIP() << "there is no " << folder / "expected.tsv" << "; name a data folder in TUTTI_DATA";
    }
    std::string file;
    std::getline(table, file);  // the headings
    while (table >> file) {
        SCOPED_TRACE(file);
        int rows = 0;
        int cols = 0;
        int entries = 0;
        int longest_row = 0;
        double norm = 0;
        double sum_abs = 0;
        ASSERT_TRUE(table >> rows >> cols >> entries >> longest_row >> norm >> sum_abs);

        Product product(read_matrix_market(folder / file));
        EXPECT_EQ((std::vector{product.rows, product.cols, product.entries}),
                  (std::vector{rows, cols, entries}));
        product.iterate(2);
        double found_squares = 0;
        double found_abs = 0;
        for (const double element : on_host(product.y)) {
            found_squares += element * element;
            found_abs += std::abs(element);
        }
        EXPECT_NEAR(std::sqrt(found_squares), norm, 1e-11 * norm);
        EXPECT_NEAR(found_abs, sum_abs, 1e-11 * sum_abs);
    }
}

INSTANTIATE_TEST_SUITE_P(Library, Spmv,
                         testing::Values("spmv_cpu", "spmv_openmp", "spmv_cuda", "spmv_cusparse",
                                         "spmv_opencl"),
                         EachVariant::name);

}  // namespace
