#pragma once

#include <initializer_list>
#include <memory>

#include "tutti/tile.hpp"

namespace tutti {

/// A dense matrix in row-major order, which stays wherever calls last used it.
///
///     tutti::Matrix<double> a(m, k, 1.0), b(k, n, 2.0), c(m, n);
///     gemm(m, n, k, a, b, c);
///     double corner = c(0, 0);  // waits for the call, and fetches c
template <class T>
class Matrix : public detail::Grid<T> {
    static_assert(!std::is_const_v<T>, "make the Matrix const, rather than its elements");

public:
    Matrix() = default;

    Matrix(std::size_t rows, std::size_t cols, const T& value = T()) : Matrix(uninitialised(rows, cols)) {
        std::uninitialized_fill_n(this->data_, this->size(), value);
    }

    /// Collective. Only the homes fill their memory.
    Matrix(const Home& home, std::size_t rows, std::size_t cols, const T& value = T())
        : Matrix(uninitialised(home, rows, cols)) {
        this->fill(value);
    }

    Matrix(std::initializer_list<std::initializer_list<T>> rows)
        : Matrix(uninitialised(rows.size(), rows.size() > 0 ? rows.begin()->size() : 0)) {
        T* next = this->data_;
        for (const std::initializer_list<T>& row : rows) {
            if (row.size() != this->cols()) {
                throw std::invalid_argument("the rows of a matrix must have one length");
            }
            next = std::uninitialized_copy(row.begin(), row.end(), next);
        }
    }

    /// As Vector::adopt. Calls neither copy nor change what lies between the rows.
    static Matrix adopt(T* data, std::size_t rows, std::size_t cols, std::size_t row_stride = 0) {
        row_stride = checked_stride(cols, row_stride);
        return {detail::adopt(data, reach_of(rows, cols, row_stride) * sizeof(T)), data, rows, cols,
                row_stride};
    }

    /// As Vector::adopt_cuda. What lies between the rows is adopted too, and keeps its values.
    static Matrix adopt_cuda(T* device_data, std::size_t rows, std::size_t cols, std::size_t row_stride = 0) {
        row_stride = checked_stride(cols, row_stride);
        const detail::StoragePointer storage =
            detail::adopt_cuda(device_data, reach_of(rows, cols, row_stride), sizeof(T));
        return {storage, static_cast<T*>(storage->data), rows, cols, row_stride};
    }

    /// With a null storage, this is plain memory in a container's shape.
    Matrix(detail::StoragePointer storage, T* data, std::size_t rows, std::size_t cols,
           std::size_t row_stride)
        : detail::Grid<T>(std::move(storage), data, {rows, cols, row_stride}) {}

    Matrix(const Matrix& other) : Matrix(uninitialised(other.rows(), other.cols())) { copy_corner(other); }
    Matrix(Matrix&&) noexcept = default;
    ~Matrix() = default;

    Matrix& operator=(const Matrix& other) {
        if (this == &other) {
            return *this;
        }
        if (this->rows() == other.rows() && this->cols() == other.cols()) {
            const MatrixView<const T> fetched = other.read();
            detail::discard(this->storage_.get(), this->area());
            copy_corner(other);
        } else {
            detail::check_can_move(this->storage_, this->data_);
            *this = Matrix(other);
        }
        return *this;
    }

    /// Adopted memory is left to its owner, with the values that it had.
    Matrix& operator=(Matrix&& other) noexcept {
        Matrix taken(std::move(other));
        swap(taken);
        return *this;
    }

    /// In place, like a copy, so that tiles and adopted memory get the values. `= {}` lets the memory go.
    Matrix& operator=(std::initializer_list<std::initializer_list<T>> rows) {
        if (rows.size() == 0) {
            *this = Matrix();
        } else {
            const Matrix values(rows);
            *this = values;
        }
        return *this;
    }

    /// Moves no data, and waits for nothing.
    void swap(Matrix& other) noexcept { this->swap_with(other); }
    friend void swap(Matrix& one, Matrix& other) noexcept { one.swap(other); }

    /// Collective. A local matrix gets the values that each home has; with a single home, also its shape.
    void set_home(const Home& home) {
        if (detail::has_homes(this->storage_)) {
            return detail::Grid<T>::set_home(home);
        }
        detail::check_can_move(this->storage_, this->data_);
        const detail::Shape shape = home.rank() ? broadcast(this->shape_, *home.rank()) : this->shape_;
        Matrix homed = uninitialised(home, shape.rows, shape.cols);
        if (const Home::Block own = home.divide(shape.rows)[rank()]; own.count > 0) {
            const MatrixView<const T> from = this->tile(own.first, 0, own.count, shape.cols).read();
            const MatrixView<T> to = homed.tile(own.first, 0, own.count, shape.cols).write();
            std::copy_n(from.data(), own.count * shape.cols, to.data());
        }
        swap(homed);
    }

    /// Elements keep their row and column; new ones get `value`.
    void resize(std::size_t rows, std::size_t cols, const T& value = T()) {
        if (rows != this->rows() || cols != this->cols()) {
            detail::check_can_move(this->storage_, this->data_);
            Matrix resized(rows, cols, value);
            resized.copy_corner(*this);
            swap(resized);
        }
    }

private:
    static std::size_t checked_stride(std::size_t cols, std::size_t row_stride) {
        if (row_stride != 0 && row_stride < cols) {
            throw std::invalid_argument("a matrix's row stride cannot be less than its number of columns");
        }
        return std::max(row_stride, cols);
    }

    static std::size_t reach_of(std::size_t rows, std::size_t cols, std::size_t row_stride) {
        return rows > 0 && cols > 0 ? (rows - 1) * row_stride + cols : 0;
    }

    static Matrix uninitialised(std::size_t rows, std::size_t cols) {
        detail::StoragePointer storage = detail::allocate(rows, cols, sizeof(T));
        T* data = static_cast<T*>(storage->data);
        return {std::move(storage), data, rows, cols, cols};
    }

    static Matrix uninitialised(const Home& home, std::size_t rows, std::size_t cols) {
        const detail::StoragePointer storage = detail::allocate_at(home, rows, cols, sizeof(T));
        return {storage, static_cast<T*>(storage->data), rows, cols, cols};
    }

    void copy_corner(const Matrix& from) {
        const MatrixView<const T> values = from.read();
        for (std::size_t row = 0; row < std::min(this->rows(), from.rows()); ++row) {
            std::uninitialized_copy_n(values.row(row), std::min(this->cols(), from.cols()),
                                      this->address(row, 0));
        }
    }
};

}  // namespace tutti
