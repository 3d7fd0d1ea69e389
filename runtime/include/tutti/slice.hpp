// What a vector and a part of one have in common.
#pragma once

#include <algorithm>
#include <cstdint>
#include <stdexcept>
#include <string>

#include "tutti/cuda_view.hpp"
#include "tutti/error.hpp"
#include "tutti/operand.hpp"
#include "tutti/ranks.hpp"
#include "tutti/view.hpp"

namespace tutti {

template <class T>
class Slice;

namespace detail {

inline void check_range(std::size_t first, std::size_t count, std::size_t size, const char* what) {
    if (first > size || count > size - first) {
        throw std::out_of_range(std::to_string(count) + " " + what + " from " + std::to_string(first) +
                                " do not lie within " + std::to_string(size));
    }
}

/// A view or a part would be left behind in the old memory.
inline void check_can_move(const StoragePointer& storage, const void* data) {
    if (storage ? storage->is_adopted : data != nullptr) {
        throw Error("a container cannot outgrow or leave memory that it does not own");
    }
    if (has_homes(storage)) {
        throw Error("a container that has a home cannot outgrow or leave its memory; make a new one");
    }
    if (storage.use_count() > 1) {
        throw Error("a container cannot move its elements while a view, slice or tile of it is alive");
    }
}

template <class T>
T* operand_pointer(const StoragePointer& storage, T* data) {
    if (storage) {
        throw Error("pointer() is for a variant's own operands; elsewhere use read() or write()");
    }
    return data;
}

template <class T>
class Line {
    static_assert(std::is_trivially_copyable_v<T>, "elements travel between devices as plain bytes");
    static_assert(alignof(T) <= 64, "a container's memory is aligned to 64 bytes");

public:
    using value_type = std::remove_const_t<T>;
    using size_type = std::size_t;
    using difference_type = std::ptrdiff_t;
    using reference = ElementOf<T>;
    using const_reference = value_type;
    using iterator = Iterator<T>;
    using const_iterator = Iterator<const T>;

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }

    /// Waits for the calls that write these elements, and fetches them. Copies on devices stay valid.
    View<const T> read() const { return {storage_, data_, size_}; }
    /// Waits for the calls that use these elements, fetches them, and drops the copies on devices.
    View<T> write() { return {storage_, data_, size_}; }

    /// As read() and write(), on the calling thread's CUDA device, or on the one whose memory was adopted.
    CudaView<const T> cuda_read() const { return {storage_, area()}; }
    CudaView<T> cuda_write() { return {storage_, area()}; }

    reference operator[](std::size_t index) { return element_at(storage_.get(), data_ + index); }
    value_type operator[](std::size_t index) const {
        return element_at<const T>(storage_.get(), data_ + index);
    }
    reference at(std::size_t index) { return (*this)[checked(index)]; }
    value_type at(std::size_t index) const { return (*this)[checked(index)]; }
    reference front() { return at(0); }
    value_type front() const { return at(0); }
    reference back() { return at(size_ - 1); }
    value_type back() const { return at(size_ - 1); }

    iterator begin() { return {storage_.get(), data_, 0}; }
    iterator end() { return {storage_.get(), data_, size_}; }
    const_iterator begin() const { return {storage_.get(), data_, 0}; }
    const_iterator end() const { return {storage_.get(), data_, size_}; }
    const_iterator cbegin() const { return begin(); }
    const_iterator cend() const { return end(); }
    std::reverse_iterator<iterator> rbegin() { return std::make_reverse_iterator(end()); }
    std::reverse_iterator<iterator> rend() { return std::make_reverse_iterator(begin()); }
    std::reverse_iterator<const_iterator> rbegin() const { return std::make_reverse_iterator(end()); }
    std::reverse_iterator<const_iterator> rend() const { return std::make_reverse_iterator(begin()); }

    /// Elements `first` to `first + count - 1`, as an operand of their own.
    Slice<T> slice(std::size_t first, std::size_t count) {
        check_range(first, count, size_, "elements");
        return {storage_, data_ + first, count};
    }
    Slice<const T> slice(std::size_t first, std::size_t count) const {
        check_range(first, count, size_, "elements");
        return {storage_, data_ + first, count};
    }

    /// The rank that all these elements live on. Empty if they are local, or have several homes.
    std::optional<int> home() const { return home_of(storage_.get(), area()); }
    /// Collective: lets that rank, or all, read these elements until they are next written.
    void fetch_to(int rank) const { detail::fetch_to(storage_.get(), area(), rank); }
    void fetch_to_all() const { detail::fetch_to(storage_.get(), area(), std::nullopt); }
    /// Collective: drops other ranks' copies, so that the homes may write these elements on the host. Says
    /// whether this rank may write them all.
    bool modify() { return detail::modify(storage_.get(), area()); }
    /// Collective: moves these elements, of a container that has a home.
    void set_home(const Home& home) {
        detail::set_home(storage_.get(), {data_, sizeof(T), size_, sizeof(T)}, home);
    }

    /// Fetches nothing that it is about to replace. Collective if the elements have a home.
    void fill(const value_type& value) {
        const value_type copy = value;
        if (has_homes(storage_)) {
            return fill_at_homes(*storage_, area(), &copy, sizeof copy);
        }
        discard(storage_.get(), area());
        std::fill_n(data_, size_, copy);
    }

    /// Inside a variant that takes a container: the operand's address, which on a device is the device's.
    T* pointer() const { return operand_pointer(storage_, data_); }

    /// For generated code.
    Place<T> place() { return {data_, storage_.get(), -1, static_cast<std::int64_t>(size_), 0}; }
    Place<const T> place() const { return {data_, storage_.get(), -1, static_cast<std::int64_t>(size_), 0}; }

protected:
    Line() = default;
    Line(StoragePointer storage, T* data, std::size_t size)
        : storage_(std::move(storage)), data_(data), size_(size) {}
    Line(const Line&) = default;
    Line(Line&& other) noexcept { swap_with(other); }
    Line& operator=(Line other) noexcept {
        swap_with(other);
        return *this;
    }
    ~Line() = default;

    void swap_with(Line& other) noexcept {
        std::swap(storage_, other.storage_);
        std::swap(data_, other.data_);
        std::swap(size_, other.size_);
    }

    Area area() const { return {data_, size_ * sizeof(T), 1, size_ * sizeof(T)}; }

    StoragePointer storage_;
    T* data_ = nullptr;
    std::size_t size_ = 0;

private:
    std::size_t checked(std::size_t index) const {
        check_range(index, 1, size_, "elements");
        return index;
    }
};

template <class T, class U>
bool operator==(const Line<T>& one, const Line<U>& other) {
    const auto left = one.read();
    const auto right = other.read();
    return std::equal(left.begin(), left.end(), right.begin(), right.end());
}

template <class T, class U>
bool operator!=(const Line<T>& one, const Line<U>& other) {
    return !(one == other);
}

}  // namespace detail

/// Some of a container's elements, which it keeps alive. Calls on slices that do not overlap are independent.
///
///     saxpy(half, 2.f, x.slice(0, half), y.slice(half, half));
template <class T>
class Slice : public detail::Line<T> {
public:
    Slice() = default;
    Slice(detail::StoragePointer storage, T* data, std::size_t size)
        : detail::Line<T>(std::move(storage), data, size) {}
    Slice(const Slice&) = default;
    Slice(Slice&&) noexcept = default;
    ~Slice() = default;

    /// Makes it name other elements. Assigning to a temporary slice would look like a copy, so it is refused.
    Slice& operator=(Slice other) & noexcept {
        this->swap_with(other);
        return *this;
    }

    template <class Const, std::enable_if_t<std::is_same_v<Const, const T> && !std::is_const_v<T>, int> = 0>
    operator Slice<Const>() const {
        return this->slice(0, this->size());
    }
};

}  // namespace tutti
