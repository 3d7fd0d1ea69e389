/* Tells what a type is made of where only the compiler knows: behind a typedef, or in a template. For glue,
 * in C99 and C++11. */
#ifndef TUTTI_NUMBERS_H
#define TUTTI_NUMBERS_H

#include "tutti/glue.h"

/* TUTTI_NUMBERS_AT(pointer)   its elements' tutti_numbers
 * TUTTI_NUMBERS_IN(member)    those of a member, which is not evaluated
 * TUTTI_CATEGORY_IN(value)    the value of an enum, a bool or a char, and otherwise zero
 * TUTTI_INTEGER_IN(value)     the value of any other integer, and otherwise zero
 * TUTTI_NUMBER_IN(value)      the value of any of those or of a real number, and otherwise zero */

#define TUTTI_NUMBERS_IN(member) TUTTI_NUMBERS_AT((__typeof__(member)*)0)

/* What two members of a struct are made of together. */
static inline tutti_numbers tutti_alike(tutti_numbers one, tutti_numbers other) {
    return one == other ? one : TUTTI_BYTES;
}

#ifdef __cplusplus
#include <type_traits>

namespace tutti {
namespace detail {

template <class T, class = void>
struct NumbersOf
    : std::integral_constant<tutti_numbers, std::is_same<T, float>::value         ? TUTTI_FLOATS
                                            : std::is_same<T, double>::value      ? TUTTI_DOUBLES
                                            : std::is_same<T, long double>::value ? TUTTI_LONG_DOUBLES
                                            : !std::is_integral<T>::value         ? TUTTI_BYTES
                                            : std::is_signed<T>::value            ? TUTTI_SIGNED
                                                                                  : TUTTI_UNSIGNED> {};

/// std::complex, and its likes.
template <class T>
struct NumbersOf<T, typename std::enable_if<std::is_floating_point<typename T::value_type>::value &&
                                            sizeof(T) == 2 * sizeof(std::declval<T>().imag())>::type>
    : NumbersOf<typename T::value_type> {};

template <class T>
constexpr tutti_numbers numbers_at(const T* /*pointer*/) {
    return NumbersOf<T>::value;
}

template <class T>
using IsCategory = std::integral_constant<bool, std::is_enum<T>::value || std::is_same<T, bool>::value ||
                                                    std::is_same<T, char>::value>;

template <class T>
double value_if(std::true_type /*wanted*/, const T& value) {
    return static_cast<double>(value);
}

template <class T>
double value_if(std::false_type /*wanted*/, const T& /*value*/) {
    return 0;
}

template <class T>
double category_in(const T& value) {
    return value_if(IsCategory<T>(), value);
}

template <class T>
double integer_in(const T& value) {
    return value_if(std::integral_constant<bool, std::is_integral<T>::value && !IsCategory<T>::value>(),
                    value);
}

template <class T>
double number_in(const T& value) {
    return value_if(std::integral_constant<bool, std::is_arithmetic<T>::value || std::is_enum<T>::value>(),
                    value);
}

}  // namespace detail
}  // namespace tutti

#define TUTTI_NUMBERS_AT(pointer) ::tutti::detail::numbers_at(pointer)
#define TUTTI_CATEGORY_IN(value) ::tutti::detail::category_in(value)
#define TUTTI_INTEGER_IN(value) ::tutti::detail::integer_in(value)
#define TUTTI_NUMBER_IN(value) ::tutti::detail::number_in(value)

#else

#define TUTTI_POINTING_TO(type, numbers) type* : numbers, const type* : numbers
#define TUTTI_POINTING_TO_INTEGER(type) \
    TUTTI_POINTING_TO(signed type, TUTTI_SIGNED), TUTTI_POINTING_TO(unsigned type, TUTTI_UNSIGNED)
#define TUTTI_POINTING_TO_REAL(type, numbers) \
    TUTTI_POINTING_TO(type, numbers), TUTTI_POINTING_TO(type _Complex, numbers)
#define TUTTI_NUMBERS_AT(pointer)                                 \
    (__extension__ _Generic((pointer),                            \
         TUTTI_POINTING_TO_REAL(float, TUTTI_FLOATS),             \
         TUTTI_POINTING_TO_REAL(double, TUTTI_DOUBLES),           \
         TUTTI_POINTING_TO_REAL(long double, TUTTI_LONG_DOUBLES), \
         TUTTI_POINTING_TO_INTEGER(char),                         \
         TUTTI_POINTING_TO_INTEGER(short),                        \
         TUTTI_POINTING_TO_INTEGER(int),                          \
         TUTTI_POINTING_TO_INTEGER(long),                         \
         TUTTI_POINTING_TO_INTEGER(long long),                    \
         default: TUTTI_BYTES))

/* An enum is compatible with an integer type, as every such enum is, but with no other enum. */
enum tutti_unsigned_enum { TUTTI_UNSIGNED_ENUM };
enum tutti_signed_enum { TUTTI_SIGNED_ENUM = -1 };
#define TUTTI_IS_A(value, type) __builtin_types_compatible_p(__typeof__(value), type)
#define TUTTI_IS_CATEGORY(value)                                                                           \
    ((TUTTI_IS_A(value, unsigned) && !TUTTI_IS_A(value, enum tutti_unsigned_enum)) ||                      \
     (TUTTI_IS_A(value, int) && !TUTTI_IS_A(value, enum tutti_signed_enum)) || TUTTI_IS_A(value, _Bool) || \
     TUTTI_IS_A(value, char))
#define TUTTI_CATEGORY_IN(value) ((double)__builtin_choose_expr(TUTTI_IS_CATEGORY(value), value, 0))
#define TUTTI_INTEGER_IN(value)                                                                             \
    ((double)__builtin_choose_expr(__builtin_classify_type(value) == 1 && !TUTTI_IS_CATEGORY(value), value, \
                                   0))
/* The classes up to 4 are integers of some kind, and 8 is that of real numbers. */
#define TUTTI_NUMBER_IN(value)      \
    ((double)__builtin_choose_expr( \
        __builtin_classify_type(value) <= 4 || __builtin_classify_type(value) == 8, value, 0))

#endif

/* Adding zero widens an integer and leaves a fraction alone. A scoped enum or a class stays as it is. */
#ifdef __cplusplus
template <class T, typename std::enable_if<std::is_convertible<T, int64_t>::value, int>::type = 0>
auto tutti_wide(const T& value) -> decltype(value + INT64_C(0)) {
    return value + INT64_C(0);
}
template <class T, typename std::enable_if<!std::is_convertible<T, int64_t>::value, int>::type = 0>
T tutti_wide(const T& value) {
    return value;
}
#else
#define tutti_wide(value) ((value) + INT64_C(0))
#endif

#endif
