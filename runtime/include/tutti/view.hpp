// The host's access to a container's elements.
//
// A view or a reference never goes stale. While a view lives, calls that use its elements block and leave
// their results on the host, so let it die before the next call if the data should stay on a device.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "tutti/storage.hpp"

namespace tutti {

/// One element of a container. Each use waits for, and fetches, just what it needs.
template <class T>
class Reference {
public:
    Reference(tutti_storage& storage, T* element) : storage_(&storage), element_(element) {}
    Reference(const Reference&) = default;

    T get() const {
        detail::acquire_element(*storage_, element_, sizeof(T), detail::HostAccess::read);
        return *element_;
    }
    operator T() const { return get(); }

    // NOLINTBEGIN(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment): it assigns through
    const Reference& operator=(const T& value) const {
        return update([&](T& element) { element = value; });
    }
    const Reference& operator=(const Reference& other) const { return *this = other.get(); }
    // NOLINTEND(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)

    const Reference& operator+=(const T& value) const {
        return update([&](T& element) { element += value; });
    }
    const Reference& operator-=(const T& value) const {
        return update([&](T& element) { element -= value; });
    }
    const Reference& operator*=(const T& value) const {
        return update([&](T& element) { element *= value; });
    }
    const Reference& operator/=(const T& value) const {
        return update([&](T& element) { element /= value; });
    }
    const Reference& operator%=(const T& value) const {
        return update([&](T& element) { element %= value; });
    }
    const Reference& operator&=(const T& value) const {
        return update([&](T& element) { element &= value; });
    }
    const Reference& operator|=(const T& value) const {
        return update([&](T& element) { element |= value; });
    }
    const Reference& operator^=(const T& value) const {
        return update([&](T& element) { element ^= value; });
    }
    const Reference& operator++() const {
        return update([](T& element) { ++element; });
    }
    const Reference& operator--() const {
        return update([](T& element) { --element; });
    }

    T operator++(int) const {
        T before = get();
        ++*this;
        return before;
    }
    T operator--(int) const {
        T before = get();
        --*this;
        return before;
    }

    friend void swap(Reference one,
                     Reference other) {  // NOLINT(performance-noexcept-swap): a call may have failed
        const T first = one.get();
        one = other.get();
        other = first;
    }

private:
    template <class Change>
    const Reference& update(Change change) const {
        detail::acquire_element(*storage_, element_, sizeof(T), detail::HostAccess::write);
        change(*element_);
        return *this;
    }

    tutti_storage* storage_;
    T* element_;
};

namespace detail {

/// What indexing a container gives: a value if it is only to be read, and otherwise a Reference.
template <class T>
using ElementOf = std::conditional_t<std::is_const_v<T>, std::remove_const_t<T>, Reference<T>>;

template <class T>
ElementOf<T> element_at(tutti_storage& storage, T* element) {
    using Value = std::remove_const_t<T>;
    return Reference<Value>(storage, const_cast<Value*>(element));
}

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

    tutti_storage& storage() const { return *storage_; }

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

}  // namespace tutti
