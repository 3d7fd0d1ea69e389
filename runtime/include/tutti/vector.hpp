#pragma once

#include <initializer_list>
#include <iterator>
#include <memory>
#include <vector>

#include "tutti/slice.hpp"

namespace tutti {

/// An array that stays wherever calls last used it. Calls on containers may return before they have run.
///
///     tutti::Vector<float> x(n, 1.f), y(n);
///     saxpy(n, 2.f, x, y);
///     float first = y[0];  // waits for the call, and fetches y
template <class T>
class Vector : public detail::Line<T> {
    static_assert(!std::is_const_v<T>, "make the Vector const, rather than its elements");

    template <class Input>
    using CategoryOf = typename std::iterator_traits<Input>::iterator_category;

public:
    Vector() = default;

    explicit Vector(std::size_t size, const T& value = T()) {
        move_to_room_for(size);
        this->size_ = size;
        std::uninitialized_fill_n(this->data_, size, value);
    }

    /// Collective. Only the homes fill their memory.
    Vector(const Home& home, std::size_t size, const T& value = T()) : Vector(uninitialised(home, size)) {
        this->fill(value);
    }

    template <class Input, class = CategoryOf<Input>>
    Vector(Input first, Input last) {  // NOLINT(performance-unnecessary-value-param): arrays must decay
        if constexpr (std::is_base_of_v<std::forward_iterator_tag, CategoryOf<Input>>) {
            move_to_room_for(static_cast<std::size_t>(std::distance(first, last)));
            this->size_ =
                static_cast<std::size_t>(std::uninitialized_copy(first, last, this->data_) - this->data_);
        } else {
            std::copy(first, last, std::back_inserter(*this));
        }
    }

    Vector(std::initializer_list<T> values) : Vector(values.begin(), values.end()) {}
    explicit Vector(const std::vector<T>& values) : Vector(values.begin(), values.end()) {}

    /// Uses the caller's memory, which holds the latest values again once the vector and its slices are gone.
    /// Until then, reach it only through them or through calls.
    static Vector adopt(T* data, std::size_t size) {
        return {detail::adopt(data, size * sizeof(T)), data, size};
    }

    /// Likewise for memory from cudaMalloc, which calls on that GPU use in place. It waits for the device
    /// first.
    static Vector adopt_cuda(T* device_data, std::size_t size) {
        const detail::StoragePointer storage = detail::adopt_cuda(device_data, size, sizeof(T));
        return {storage, static_cast<T*>(storage->data), size};
    }

    /// With a null storage, this is plain memory in a container's shape.
    Vector(detail::StoragePointer storage, T* data, std::size_t size)
        : detail::Line<T>(std::move(storage), data, size) {}

    Vector(const Vector& other) : detail::Line<T>() { *this = other; }
    Vector(Vector&&) noexcept = default;
    ~Vector() = default;

    Vector& operator=(const Vector& other) {
        if (this != &other) {
            const View<const T> values = other.read();
            make_size_for_new_values(values.size());
            std::copy(values.begin(), values.end(), this->data_);
        }
        return *this;
    }

    /// Adopted memory is left to its owner, with the values that it had.
    Vector& operator=(Vector&& other) noexcept {
        Vector taken(std::move(other));
        swap(taken);
        return *this;
    }

    /// In place, like a copy, so that slices and adopted memory get the values. `= {}` lets the memory go.
    Vector& operator=(std::initializer_list<T> values) {
        if (values.size() == 0) {
            *this = Vector();
        } else {
            make_size_for_new_values(values.size());
            std::copy(values.begin(), values.end(), this->data_);
        }
        return *this;
    }

    void assign(std::size_t size, const T& value) {
        const T copy = value;
        make_size(size);
        this->fill(copy);
    }

    template <class Input, class = CategoryOf<Input>>
    void assign(Input first, Input last) {
        const Vector values(std::move(first), std::move(last));
        *this = values;
    }

    /// Moves no data, and waits for nothing.
    void swap(Vector& other) noexcept { this->swap_with(other); }
    friend void swap(Vector& one, Vector& other) noexcept { one.swap(other); }

    /// Collective. A local vector gets the values that each home has; with a single home, also its size.
    void set_home(const Home& home) {
        if (detail::has_homes(this->storage_)) {
            return detail::Line<T>::set_home(home);
        }
        detail::check_can_move(this->storage_, this->data_);
        Vector homed = uninitialised(home, home.rank() ? broadcast(this->size_, *home.rank()) : this->size_);
        if (const Home::Block own = home.divide(homed.size())[rank()]; own.count > 0) {
            const View<const T> from = this->slice(own.first, own.count).read();
            const View<T> to = homed.slice(own.first, own.count).write();
            std::copy(from.begin(), from.end(), to.begin());
        }
        swap(homed);
    }

    std::size_t capacity() const { return this->storage_ ? this->storage_->bytes / sizeof(T) : this->size_; }

    void reserve(std::size_t count) {
        if (count > capacity()) {
            move_to_room_for(count);
        }
    }

    void resize(std::size_t size, const T& value = T()) {
        const T copy = value;
        const std::size_t before = this->size_;
        if (size > capacity()) {
            move_to_room_for(std::max(size, before + before / 2));
        }
        this->size_ = size;
        if (size == before + 1 && !detail::has_homes(this->storage_)) {
            (*this)[before] = copy;
        } else if (size > before) {
            this->slice(before, size - before).fill(copy);
        }
    }

    void push_back(const T& value) { resize(this->size_ + 1, value); }
    void pop_back() { this->size_ -= this->empty() ? 0 : 1; }
    void clear() { this->size_ = 0; }

    template <class Input, class = CategoryOf<Input>>
    // NOLINTNEXTLINE(performance-unnecessary-value-param): arrays must decay
    Iterator<T> insert(Iterator<const T> before, Input first, Input last) {
        const std::ptrdiff_t index = before - this->cbegin();
        const std::vector<T> added(first, last);
        resize(this->size_ + added.size());
        const View<T> all = this->write();
        const auto count = static_cast<std::ptrdiff_t>(added.size());
        std::copy_backward(all.begin() + index, all.end() - count, all.end());
        std::copy(added.begin(), added.end(), all.begin() + index);
        return this->begin() + index;
    }
    Iterator<T> insert(Iterator<const T> before, const T& value) {
        return insert(before, &value, &value + 1);
    }

    Iterator<T> erase(Iterator<const T> first, Iterator<const T> last) {
        const std::ptrdiff_t index = first - this->cbegin();
        if (first != last) {
            const View<T> all = this->write();
            std::copy(all.begin() + index + (last - first), all.end(), all.begin() + index);
            this->size_ -= static_cast<std::size_t>(last - first);
        }
        return this->begin() + index;
    }
    Iterator<T> erase(Iterator<const T> at) { return erase(at, at + 1); }

private:
    static Vector uninitialised(const Home& home, std::size_t size) {
        const detail::StoragePointer storage = detail::allocate_at(home, size, 1, sizeof(T));
        return {storage, static_cast<T*>(storage->data), size};
    }

    void move_to_room_for(std::size_t count) {
        detail::check_can_move(this->storage_, this->data_);
        detail::StoragePointer storage = detail::allocate(1, count, sizeof(T));
        T* data = static_cast<T*>(storage->data);
        {
            const View<const T> values = this->read();
            std::uninitialized_copy(values.begin(), values.end(), data);
        }
        this->storage_ = std::move(storage);
        this->data_ = data;
    }

    void make_size(std::size_t size) {
        if (size > capacity()) {
            detail::check_can_move(this->storage_, this->data_);
            Vector larger;
            larger.move_to_room_for(size);
            swap(larger);
        }
        this->size_ = size;
    }

    void make_size_for_new_values(std::size_t size) {
        make_size(size);
        detail::discard(this->storage_.get(), this->area());
    }
};

}  // namespace tutti
