// y = A x, with a block of rows on each rank. Alone, there is one block, and nothing travels.
#pragma once

#include <vector>

#include "components.hpp"
#include "sparse_matrix.hpp"

/// Everything here is collective. The operands are Tutti's containers, so within a rank they stay wherever
/// the last call ran.
class RowProduct {
public:
    /// Only rank 0 need have the matrix. x[j] starts as 1 + (j mod 7) / 8.
    explicit RowProduct(SparseMatrix matrix);

    const tutti::CsrMatrix<double>& a() const { return a_; }
    const tutti::Vector<double>& y() const { return y_; }

    /// May return before the calls have run.
    void multiply();

    /// Makes x the unit vector along y, and gives the length that y had. The matrix is square.
    double normalise();

private:
    tutti::CsrMatrix<double> a_;
    std::vector<tutti::Home::Block> rows_;  ///< by rank, like the next
    std::vector<tutti::CsrMatrix<double>::RowBlock> blocks_;
    tutti::Vector<double> x_;
    tutti::Vector<double> y_;
    tutti::Vector<long double> squares_;  ///< their range holds the square of any double
};
