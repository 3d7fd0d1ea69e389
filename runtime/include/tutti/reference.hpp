// A container's elements one at a time. For long loops, a view is faster.
#pragma once

#include <cstddef>
#include <iterator>
#include <type_traits>

#include "tutti/storage.hpp"

namespace tutti {

template <class T>
class Reference;
template <class T>
class Scalar;

namespace detail {

template <class T>
T value_of(const T& value) {
    return value;
}
template <class T>
T value_of(const Reference<T>& element) {
    return element.get();
}
template <class T>
T value_of(const Scalar<T>& scalar) {
    return scalar.get();
}

}  // namespace detail

/// One element of a container. Each use waits for, and fetches, just what it needs, so it never goes stale.
/// As with std::vector<bool>, `auto` keeps the reference: write the type to take a copy.
template <class T>
class Reference {
public:
    Reference(tutti_storage* storage, T* element) : storage_(storage), element_(element) {}
    Reference(const Reference&) = default;

    T get() const {
        detail::acquire_element(storage_, element_, sizeof(T), detail::HostAccess::read);
        return *element_;
    }
    operator T() const { return get(); }

    // NOLINTBEGIN(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment): it assigns through
    const Reference& operator=(const T& value) const {
        return update([&](T& element) { element = value; });
    }
    const Reference& operator=(const Reference& other) const { return *this = other.get(); }
    // NOLINTEND(misc-unconventional-assign-operator,bugprone-unhandled-self-assignment)

    template <class U = T>
    const Reference& operator+=(const U& value) const {
        return update(value, [](T& element, const auto& by) { element += by; });
    }
    template <class U = T>
    const Reference& operator-=(const U& value) const {
        return update(value, [](T& element, const auto& by) { element -= by; });
    }
    template <class U = T>
    const Reference& operator*=(const U& value) const {
        return update(value, [](T& element, const auto& by) { element *= by; });
    }
    template <class U = T>
    const Reference& operator/=(const U& value) const {
        return update(value, [](T& element, const auto& by) { element /= by; });
    }
    template <class U = T>
    const Reference& operator%=(const U& value) const {
        return update(value, [](T& element, const auto& by) { element %= by; });
    }
    template <class U = T>
    const Reference& operator&=(const U& value) const {
        return update(value, [](T& element, const auto& by) { element &= by; });
    }
    template <class U = T>
    const Reference& operator|=(const U& value) const {
        return update(value, [](T& element, const auto& by) { element |= by; });
    }
    template <class U = T>
    const Reference& operator^=(const U& value) const {
        return update(value, [](T& element, const auto& by) { element ^= by; });
    }
    template <class U = T>
    const Reference& operator<<=(const U& value) const {
        return update(value, [](T& element, const auto& by) { element <<= by; });
    }
    template <class U = T>
    const Reference& operator>>=(const U& value) const {
        return update(value, [](T& element, const auto& by) { element >>= by; });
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
        detail::acquire_element(storage_, element_, sizeof(T), detail::HostAccess::write);
        change(*element_);
        return *this;
    }

    /// The value keeps its own type, as with a plain element: an int times 0.5 is not an int times 0.
    template <class U, class Change>
    const Reference& update(const U& value, Change change) const {
        const auto by = detail::value_of(value);
        return update([&](T& element) { change(element, by); });
    }

    tutti_storage* storage_;
    T* element_;
};

namespace detail {

/// What indexing a container gives: a value if it is only to be read, and otherwise a Reference.
template <class T>
using ElementOf = std::conditional_t<std::is_const_v<T>, std::remove_const_t<T>, Reference<T>>;

template <class T>
ElementOf<T> element_at(tutti_storage* storage, T* element) {
    using Value = std::remove_const_t<T>;
    return Reference<Value>(storage, const_cast<Value*>(element));
}

}  // namespace detail

/// Walks a container row by row. Reading through it keeps the copies on devices valid.
template <class T>
class Iterator {
public:
    using iterator_category = std::random_access_iterator_tag;
    using value_type = std::remove_const_t<T>;
    using difference_type = std::ptrdiff_t;
    using reference = detail::ElementOf<T>;
    using pointer = void;

    Iterator() = default;
    /// `gap` elements lie between two rows of `cols`.
    Iterator(tutti_storage* storage, T* first, std::size_t index, std::size_t cols = 1, std::size_t gap = 0)
        : storage_(storage),
          first_(first),
          index_(static_cast<difference_type>(index)),
          cols_(cols),
          gap_(gap) {}

    template <class Const, std::enable_if_t<std::is_same_v<Const, const T> && !std::is_const_v<T>, int> = 0>
    operator Iterator<Const>() const {
        return {storage_, first_, static_cast<std::size_t>(index_), cols_, gap_};
    }

    reference operator*() const {
        const auto index = static_cast<std::size_t>(index_);
        return detail::element_at(storage_, first_ + index + (gap_ == 0 ? 0 : index / cols_ * gap_));
    }
    /// Reads a member of a copy. To change one, use a view.
    auto operator->() const {
        struct Copy {
            const value_type* operator->() const { return &value; }
            value_type value;
        };
        return Copy{**this};
    }
    reference operator[](difference_type offset) const { return *(*this + offset); }

    Iterator& operator+=(difference_type offset) {
        index_ += offset;
        return *this;
    }
    Iterator& operator-=(difference_type offset) { return *this += -offset; }
    Iterator& operator++() { return *this += 1; }
    Iterator& operator--() { return *this -= 1; }
    Iterator operator++(int) { return (*this += 1) - 1; }
    Iterator operator--(int) { return (*this -= 1) + 1; }

    friend Iterator operator+(Iterator at, difference_type offset) { return at += offset; }
    friend Iterator operator+(difference_type offset, Iterator at) { return at += offset; }
    friend Iterator operator-(Iterator at, difference_type offset) { return at -= offset; }
    friend difference_type operator-(const Iterator& one, const Iterator& other) {
        return one.index_ - other.index_;
    }
    friend bool operator==(const Iterator& one, const Iterator& other) { return one.index_ == other.index_; }
    friend bool operator!=(const Iterator& one, const Iterator& other) { return one.index_ != other.index_; }
    friend bool operator<(const Iterator& one, const Iterator& other) { return one.index_ < other.index_; }
    friend bool operator>(const Iterator& one, const Iterator& other) { return one.index_ > other.index_; }
    friend bool operator<=(const Iterator& one, const Iterator& other) { return one.index_ <= other.index_; }
    friend bool operator>=(const Iterator& one, const Iterator& other) { return one.index_ >= other.index_; }

private:
    tutti_storage* storage_ = nullptr;
    T* first_ = nullptr;
    difference_type index_ = 0;
    std::size_t cols_ = 1;
    std::size_t gap_ = 0;
};

}  // namespace tutti
