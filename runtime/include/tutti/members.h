/* For glue: structs whose members are operands. A call takes the struct as a value, and each such member as a
 * further argument. A trampoline then hands the variant a copy with its device's addresses. C99 and C++11. */
#ifndef TUTTI_MEMBERS_H
#define TUTTI_MEMBERS_H

#include "tutti/glue.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The name of a last parameter, a result that nothing stores. It makes calls block, for an interface whose
 * arguments hold pointers that are no operands. */
#define TUTTI_HOST_POINTERS "host pointers"

/* A member in which a variant's copy differs from the caller's struct. */
typedef struct tutti_member {
    const char* name;
    void* place; /* in the copy */
    size_t bytes;
    const void* value; /* null for zeros */
} tutti_member;

/* Fills `room` with the value, and returns it. */
void* tutti_copy_struct(void* room, const tutti_argument* value);

void tutti_patch_struct(const tutti_member* members, size_t count);

/* Takes the patches out of a copy that the variant could write to, and stores it in `result`. The variant
 * fails if it has changed a patched member or, where `result` is null, anything at all. */
void tutti_return_struct(const char* name, void* copy, const tutti_argument* value,
                         const tutti_member* members, size_t count, const tutti_argument* result);

/* Writes only the bytes that have changed, since an operand or another thread may have written the rest. */
void tutti_update_struct(void* callers, const void* before, const void* after, size_t bytes);

int tutti_arguments_overlap(const tutti_argument* one, const tutti_argument* other);

/* As tutti_call does on a fault. */
void tutti_refuse_struct(const char* message);

#ifdef __cplusplus
}

#include <type_traits>

namespace tutti {
namespace detail {

[[noreturn]] void refuse_struct(const char* message);

template <class Member, class Element>
constexpr size_t pointee_bytes(const Element* /*member*/) {
    static_assert(!std::is_array<Member>::value && !std::is_reference<Member>::value,
                  "a member that is an operand must be a pointer");
    return sizeof(typename std::conditional<std::is_void<Element>::value, char, Element>::type);
}

}  // namespace detail
}  // namespace tutti

#define TUTTI_REFUSE_STRUCT ::tutti::detail::refuse_struct
#define TUTTI_POINTEE_BYTES(member) ::tutti::detail::pointee_bytes<decltype(member)>(member)
#define TUTTI_CHECK_COPYABLE(...)                                 \
    static_assert(std::is_trivially_copyable<__VA_ARGS__>::value, \
                  "a struct whose members are named is copied byte by byte")
#else
#define TUTTI_REFUSE_STRUCT tutti_refuse_struct
#define TUTTI_POINTEE_BYTES(member)                                                                     \
    (__extension__(sizeof *(member) + 0 * sizeof(struct {                                               \
                                          int a_member_that_is_an_operand_must_be_a_pointer             \
                                              : __builtin_types_compatible_p(__typeof__(member),        \
                                                                             __typeof__((member) + 0)); \
                                      })))
#define TUTTI_CHECK_COPYABLE(...) (void)sizeof(__VA_ARGS__)
#endif

#endif
