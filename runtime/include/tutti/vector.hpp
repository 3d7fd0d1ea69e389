#pragma once

#include <algorithm>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <utility>

#include "tutti/operand.hpp"
#include "tutti/view.hpp"

namespace tutti {

/// An array that stays wherever calls last used it. Calls on containers may return before they have run.
///
///     tutti::Vector<float> x(n, 1.f), y(n);
///     saxpy(n, 2.f, x, y);
///     float first = y.read()[0];  // waits for the call, and fetches y
template <class T>
class Vector {
    static_assert(std::is_trivially_copyable_v<T>, "elements travel between devices as plain bytes");
    static_assert(alignof(T) <= 64, "a container's memory is aligned to 64 bytes");

public:
    Vector() = default;

    explicit Vector(std::size_t size, const T& value = T()) : Vector(Uninitialised(), size) {
        std::uninitialized_fill_n(elements(), size, value);
    }

    template <class Iterator, class = typename std::iterator_traits<Iterator>::iterator_category>
    Vector(Iterator first, Iterator last)
        : Vector(Uninitialised(), static_cast<std::size_t>(std::distance(first, last))) {
        std::uninitialized_copy(first, last, elements());
    }

    Vector(std::initializer_list<T> values) : Vector(values.begin(), values.end()) {}

    Vector(const Vector& other) : Vector(Uninitialised(), other.size_) {
        const View<const T> values = other.read();
        std::uninitialized_copy(values.begin(), values.end(), elements());
    }

    Vector(Vector&& other) noexcept
        : storage_(std::move(other.storage_)), size_(std::exchange(other.size_, 0)) {}

    Vector& operator=(Vector other) noexcept {
        std::swap(storage_, other.storage_);
        std::swap(size_, other.size_);
        return *this;
    }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }

    /// Waits for the calls that write it, and fetches it. Copies on devices stay valid.
    View<const T> read() const { return {storage_, elements(), size_}; }
    /// Waits for the calls that use it, fetches it, and drops the copies on devices.
    View<T> write() { return {storage_, elements(), size_}; }

    /// For generated code.
    detail::Place<T> place() { return {elements(), storage_.get(), -1, static_cast<std::int64_t>(size_), 0}; }
    detail::Place<const T> place() const {
        return {elements(), storage_.get(), -1, static_cast<std::int64_t>(size_), 0};
    }

private:
    struct Uninitialised {};

    Vector(Uninitialised /*tag*/, std::size_t size)
        : storage_(detail::allocate(1, size, sizeof(T))), size_(size) {}

    T* elements() const { return storage_ ? static_cast<T*>(storage_->data) : nullptr; }

    detail::StoragePointer storage_;
    std::size_t size_ = 0;
};

}  // namespace tutti
