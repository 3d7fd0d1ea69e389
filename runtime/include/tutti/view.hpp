// The host's access to a container's elements, at the speed of plain memory.
//
// A view never goes stale. While it lives, calls that use its elements block and leave
// their results on the host, so let it die before the next call if the data should stay on a device.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "tutti/reference.hpp"

namespace tutti {

namespace detail {

/// Keeps an area of a storage on the host, and the storage alive.
template <class T>
class Hold {
public:
    Hold(StoragePointer storage, const Area& area) : storage_(std::move(storage)), area_(area) {
        if (storage_) {
            hold(*storage_, area_, access);
        }
    }
    Hold(const Hold& other) : Hold(other.storage_, other.area_) {}
    Hold(Hold&& other) noexcept = default;
    Hold& operator=(Hold other) noexcept {
        std::swap(storage_, other.storage_);
        std::swap(area_, other.area_);
        return *this;
    }
    ~Hold() {
        if (storage_) {
            let_go(*storage_, area_, access);
        }
    }

    tutti_storage* storage() const { return storage_.get(); }

private:
    static constexpr HostAccess access = std::is_const_v<T> ? HostAccess::read : HostAccess::write;

    StoragePointer storage_;
    Area area_;
};

}  // namespace detail

/// Plain pointers to a container's elements, good for as long as the view lives. T is const for reading.
///
///     auto values = y.read();
///     double sum = std::accumulate(values.begin(), values.end(), 0.0);
///
/// A temporary view hands out no pointer or C++ reference, since those would outlive it: name it first.
template <class T>
class View {
public:
    using value_type = std::remove_const_t<T>;
    using iterator = T*;

    View(detail::StoragePointer storage, T* data, std::size_t size)
        : hold_(std::move(storage), {data, size * sizeof(T), 1, size * sizeof(T)}),
          data_(data),
          size_(size) {}

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }

    T& operator[](std::size_t index) const& { return data_[index]; }
    detail::ElementOf<T> operator[](std::size_t index) const&& {
        return detail::element_at(hold_.storage(), data_ + index);
    }

    T* data() const& { return data_; }
    T* begin() const& { return data_; }
    T* end() const& { return data_ + size_; }
    void data() const&& = delete;
    void begin() const&& = delete;
    void end() const&& = delete;

private:
    detail::Hold<T> hold_;
    T* data_;
    std::size_t size_;
};

/// As View, for a matrix or a tile.
template <class T>
class MatrixView {
public:
    MatrixView(detail::StoragePointer storage, T* data, std::size_t rows, std::size_t cols,
               std::size_t row_stride)
        : hold_(std::move(storage), {data, cols * sizeof(T), rows, row_stride * sizeof(T)}),
          data_(data),
          rows_(rows),
          cols_(cols),
          row_stride_(row_stride) {}

    std::size_t rows() const { return rows_; }
    std::size_t cols() const { return cols_; }
    /// In elements. What lies between the rows is not part of the view.
    std::size_t row_stride() const { return row_stride_; }

    T& operator()(std::size_t row, std::size_t col) const& { return data_[row * row_stride_ + col]; }
    detail::ElementOf<T> operator()(std::size_t row, std::size_t col) const&& {
        return detail::element_at(hold_.storage(), data_ + row * row_stride_ + col);
    }

    T* data() const& { return data_; }
    T* row(std::size_t index) const& { return data_ + index * row_stride_; }
    void data() const&& = delete;
    void row(std::size_t index) const&& = delete;

private:
    detail::Hold<T> hold_;
    T* data_;
    std::size_t rows_;
    std::size_t cols_;
    std::size_t row_stride_;
};

}  // namespace tutti
