// What a matrix and a part of one have in common.
#pragma once

#include "tutti/slice.hpp"

namespace tutti {

template <class T>
class Tile;

namespace detail {

struct Shape {
    std::size_t rows = 0;
    std::size_t cols = 0;
    std::size_t row_stride = 0;
};

template <class T>
class Grid {
    static_assert(std::is_trivially_copyable_v<T>, "elements travel between devices as plain bytes");
    static_assert(alignof(T) <= 64, "a container's memory is aligned to 64 bytes");

public:
    using value_type = std::remove_const_t<T>;
    using size_type = std::size_t;
    using reference = ElementOf<T>;
    using iterator = Iterator<T>;
    using const_iterator = Iterator<const T>;

    std::size_t rows() const { return shape_.rows; }
    std::size_t cols() const { return shape_.cols; }
    /// The leading dimension, in elements.
    std::size_t row_stride() const { return shape_.row_stride; }
    std::size_t size() const { return rows() * cols(); }
    bool empty() const { return size() == 0; }

    /// Waits for the calls that write these elements, and fetches them. Copies on devices stay valid.
    MatrixView<const T> read() const { return {storage_, data_, rows(), cols(), row_stride()}; }
    /// Waits for the calls that use these elements, fetches them, and drops the copies on devices.
    MatrixView<T> write() { return {storage_, data_, rows(), cols(), row_stride()}; }

    /// As read() and write(), on the calling thread's CUDA device, or on the one whose memory was adopted.
    CudaView<const T> cuda_read() const { return {storage_, area()}; }
    CudaView<T> cuda_write() { return {storage_, area()}; }

    reference operator()(std::size_t row, std::size_t col) {
        return element_at(storage_.get(), address(row, col));
    }
    value_type operator()(std::size_t row, std::size_t col) const {
        return element_at<const T>(storage_.get(), address(row, col));
    }
    reference at(std::size_t row, std::size_t col) {
        return element_at(storage_.get(), checked(row, col, 1, 1));
    }
    value_type at(std::size_t row, std::size_t col) const {
        return element_at<const T>(storage_.get(), checked(row, col, 1, 1));
    }

    iterator begin() { return {storage_.get(), data_, 0, cols(), gap()}; }
    iterator end() { return {storage_.get(), data_, size(), cols(), gap()}; }
    const_iterator begin() const { return {storage_.get(), data_, 0, cols(), gap()}; }
    const_iterator end() const { return {storage_.get(), data_, size(), cols(), gap()}; }
    const_iterator cbegin() const { return begin(); }
    const_iterator cend() const { return end(); }

    /// `height` rows and `width` columns from (`row`, `col`), as an operand of their own.
    Tile<T> tile(std::size_t row, std::size_t col, std::size_t height, std::size_t width) {
        return {storage_, checked(row, col, height, width), height, width, row_stride()};
    }
    Tile<const T> tile(std::size_t row, std::size_t col, std::size_t height, std::size_t width) const {
        return {storage_, checked(row, col, height, width), height, width, row_stride()};
    }

    Slice<T> row(std::size_t index) { return {storage_, checked(index, 0, 1, cols()), cols()}; }
    Slice<const T> row(std::size_t index) const { return {storage_, checked(index, 0, 1, cols()), cols()}; }

    /// The rank that all these elements live on. Empty if they are local, or have several homes.
    std::optional<int> home() const { return home_of(storage_.get(), area()); }
    /// Collective: lets that rank, or all, read these elements until they are next written.
    void fetch_to(int rank) const { detail::fetch_to(storage_.get(), area(), rank); }
    void fetch_to_all() const { detail::fetch_to(storage_.get(), area(), std::nullopt); }
    /// Collective: drops other ranks' copies, so that the homes may write these elements on the host. Says
    /// whether this rank may write them all.
    bool modify() { return detail::modify(storage_.get(), area()); }
    /// Collective: moves these elements, of a container that has a home.
    void set_home(const Home& home) { detail::set_home(storage_.get(), area(), home); }

    /// Fetches nothing that it is about to replace. Collective if the elements have a home.
    void fill(const value_type& value) {
        const value_type copy = value;
        if (has_homes(storage_)) {
            return fill_at_homes(*storage_, area(), &copy, sizeof copy);
        }
        discard(storage_.get(), area());
        for (std::size_t index = 0; index < rows(); ++index) {
            std::fill_n(address(index, 0), cols(), copy);
        }
    }

    /// Inside a variant that takes a container: the operand's address, which on a device is the device's.
    T* pointer() const { return operand_pointer(storage_, data_); }

    /// For generated code.
    Place<T> place() { return place_as<T>(); }
    Place<const T> place() const { return place_as<const T>(); }

protected:
    Grid() = default;
    Grid(StoragePointer storage, T* data, const Shape& shape)
        : storage_(std::move(storage)), data_(data), shape_(shape) {}
    Grid(const Grid&) = default;
    Grid(Grid&& other) noexcept { swap_with(other); }
    Grid& operator=(Grid other) noexcept {
        swap_with(other);
        return *this;
    }
    ~Grid() = default;

    void swap_with(Grid& other) noexcept {
        std::swap(storage_, other.storage_);
        std::swap(data_, other.data_);
        std::swap(shape_, other.shape_);
    }

    T* address(std::size_t row, std::size_t col) const { return data_ + row * row_stride() + col; }
    Area area() const { return {data_, cols() * sizeof(T), rows(), row_stride() * sizeof(T)}; }

    StoragePointer storage_;
    T* data_ = nullptr;
    Shape shape_;

private:
    std::size_t gap() const { return row_stride() - cols(); }

    T* checked(std::size_t row, std::size_t col, std::size_t height, std::size_t width) const {
        check_range(row, height, rows(), "rows");
        check_range(col, width, cols(), "columns");
        return height == 0 || width == 0 ? data_ : address(row, col);
    }

    template <class Element>
    Place<Element> place_as() const {
        return {data_, storage_.get(), static_cast<std::int64_t>(rows()), static_cast<std::int64_t>(cols()),
                static_cast<std::int64_t>(row_stride())};
    }
};

template <class T, class U>
bool operator==(const Grid<T>& one, const Grid<U>& other) {
    const auto left = one.read();
    const auto right = other.read();
    bool equal = one.rows() == other.rows() && one.cols() == other.cols();
    for (std::size_t row = 0; equal && row < one.rows(); ++row) {
        equal = std::equal(left.row(row), left.row(row) + one.cols(), right.row(row));
    }
    return equal;
}

template <class T, class U>
bool operator!=(const Grid<T>& one, const Grid<U>& other) {
    return !(one == other);
}

}  // namespace detail

/// A rectangle of a matrix, which it keeps alive. Calls on tiles that do not overlap are independent.
///
///     gemm(64, 64, k, a.tile(0, 0, 64, k), b.tile(0, 64, k, 64), c.tile(0, 64, 64, 64));
template <class T>
class Tile : public detail::Grid<T> {
public:
    Tile() = default;
    Tile(detail::StoragePointer storage, T* data, std::size_t rows, std::size_t cols, std::size_t row_stride)
        : detail::Grid<T>(std::move(storage), data, {rows, cols, row_stride}) {}
    Tile(const Tile&) = default;
    Tile(Tile&&) noexcept = default;
    ~Tile() = default;

    /// Makes it name other elements. Assigning to a temporary tile would look like a copy, so it is refused.
    Tile& operator=(Tile other) & noexcept {
        this->swap_with(other);
        return *this;
    }

    template <class Const, std::enable_if_t<std::is_same_v<Const, const T> && !std::is_const_v<T>, int> = 0>
    operator Tile<Const>() const {
        return this->tile(0, 0, this->rows(), this->cols());
    }
};

}  // namespace tutti
