// The parameter type of a generated wrapper: whatever a caller may pass for an operand. C++11.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "tutti/numbers.h"

namespace tutti {
namespace detail {

/// Where an operand's elements lie. A flat array has -1 rows, and a bare pointer -1 cols as well.
template <class T>
struct Place {
    T* data;
    tutti_storage* storage;
    std::int64_t rows;
    std::int64_t cols;
    std::int64_t row_stride;
};

template <class T>
struct ElementBytes : std::integral_constant<std::size_t, sizeof(T)> {};
template <>
struct ElementBytes<void> : std::integral_constant<std::size_t, 1> {};
template <>
struct ElementBytes<const void> : std::integral_constant<std::size_t, 1> {};

// Comparing array types admits added const, but no derived class, whose elements have another size.
template <class From, class To>
struct SameElements : std::is_convertible<From (*)[], To (*)[]> {};
template <class From>
struct SameElements<From, void> : std::is_convertible<From*, void*> {};
template <class From>
struct SameElements<From, const void> : std::true_type {};

template <class Pointer, class T>
using IfPointsTo =
    typename std::enable_if<SameElements<typename std::remove_pointer<Pointer>::type, T>::value, int>::type;

/// Brings these bytes up to date for the host to read, if they are part of a container or a region.
void fetch(tutti_storage* storage, const void* data, std::size_t bytes);

[[noreturn]] void refuse_element(std::int64_t index, std::int64_t held);

}  // namespace detail

/// A pointer, a contiguous standard container, or a Tutti container. T is const for a `read` operand.
template <class T>
class Operand {
public:
    Operand(T* pointer) : place_{pointer, nullptr, -1, -1, 0} {}

    template <class Range, detail::IfPointsTo<decltype(std::declval<Range&>().data()), T> = 0,
              class = decltype(std::declval<Range&>().size())>
    Operand(Range&& range) : place_{range.data(), nullptr, -1, 0, 0} {
        place_.cols = in_elements(static_cast<std::int64_t>(range.size()), range.data());
    }

    template <class Container, detail::IfPointsTo<decltype(std::declval<Container&>().place().data), T> = 0>
    Operand(Container&& container) : place_() {
        const auto place = container.place();
        place_ = {place.data, place.storage, place.rows, in_elements(place.cols, place.data),
                  in_elements(place.row_stride, place.data)};
    }

    /// Lets an extent read an operand, as in `numElements="offsets[n]"`.
    template <class Element = T>
    Element operator[](std::int64_t index) const {
        const std::int64_t held =
            place_.rows < 0 ? place_.cols : (place_.rows - 1) * place_.row_stride + place_.cols;
        if (place_.data == nullptr || (place_.cols >= 0 && (index < 0 || index >= held))) {
            detail::refuse_element(index, place_.data == nullptr ? 0 : held);
        }
        detail::fetch(place_.storage, place_.data + index, sizeof(Element));
        return place_.data[index];
    }

    template <class Element = T>
    Element operator*() const {
        return (*this)[0];
    }

    /// `row_stride` is the caller's leading dimension, or zero where the interface has none.
    tutti_argument matrix(std::int64_t rows, std::int64_t cols, std::int64_t row_stride) const {
        const bool has_rows = place_.rows >= 0;
        tutti_argument argument = tutti_matrix_argument(place_.data, detail::ElementBytes<T>::value, rows,
                                                        cols, has_rows ? place_.row_stride : row_stride);
        argument.storage = place_.storage;
        argument.numbers = TUTTI_NUMBERS_AT(place_.data);
        argument.held_rows = place_.rows;
        argument.held_cols = place_.cols;
        return argument;
    }

    tutti_argument vector(std::int64_t count) const {
        tutti_argument argument = matrix(1, count, 0);
        if (place_.rows >= 0 && place_.row_stride == place_.cols) {
            argument.held_rows = -1;
            argument.held_cols = place_.rows * place_.cols;
        }
        return argument;
    }

private:
    // A `void*` operand counts bytes, whatever the container holds.
    template <class Held>
    static std::int64_t in_elements(std::int64_t count, const Held* /*data*/) {
        return count * static_cast<std::int64_t>(sizeof(Held) / detail::ElementBytes<T>::value);
    }

    detail::Place<T> place_;
};

}  // namespace tutti
