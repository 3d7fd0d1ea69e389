// Operands for problems of any size. All are the beginnings of a few large arrays, so that thousands of
// problems cost no more to make than the largest.
#pragma once

#include <memory>

#include "../../examples/spmv/sparse_matrix.hpp"
#include "problem.hpp"

class Pantry {
public:
    /// spmv takes the first rows of these Matrix Market files, repeated along the diagonal. With none, it
    /// takes matrices of its own.
    explicit Pantry(const std::vector<std::string>& matrix_paths);

    /// The operands last until the next call.
    std::vector<PlainProblem> problems(const std::vector<Shape>& shapes);

private:
    /// Its pages are first touched by whoever fills it, which can be done in parallel.
    template <class T>
    struct Stock {
        std::unique_ptr<T[]> elements;
        std::size_t size = 0;

        /// The first `count` elements, where element i is `make(i)`.
        template <class Make>
        std::span<T> first(std::size_t count, const Make& make);
    };
    struct Matrix {
        std::string name;
        SparseMatrix block;
        Stock<int> row_offsets = {};
        Stock<int> col_indices = {};
    };

    PlainProblem problem(const Shape& shape);
    void add_matrix(PlainProblem& problem, const Shape& shape);

    std::vector<Matrix> matrices_;
    Stock<double> a_, b_, result_;
    Stock<float> keys_, sorted_;
    Stock<unsigned> counts_;
};
