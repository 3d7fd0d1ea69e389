// The functions of members.h.
#include "tutti/members.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <span>

#include "api/for_c.hpp"
#include "call/arguments.hpp"
#include "tutti/error.hpp"

namespace {

bool is_as_patched(const tutti_member& member) {
    const std::span bytes(static_cast<const std::byte*>(member.place), member.bytes);
    return member.value != nullptr ? std::memcmp(member.place, member.value, member.bytes) == 0
                                   : std::ranges::count(bytes, std::byte{0}) == std::ssize(bytes);
}

}  // namespace

void* tutti_copy_struct(void* room, const tutti_argument* value) {
    return std::memcpy(room, value->data, value->element_bytes);
}

void tutti_patch_struct(const tutti_member* members, size_t count) {
    for (const tutti_member& member : std::span(members, count)) {
        if (member.value != nullptr) {
            std::memcpy(member.place, member.value, member.bytes);
        } else {
            std::memset(member.place, 0, member.bytes);
        }
    }
}

void tutti_return_struct(const char* name, void* copy, const tutti_argument* value,
                         const tutti_member* members, size_t count, const tutti_argument* result) {
    for (const tutti_member& member : std::span(members, count)) {
        if (!is_as_patched(member)) {
            return tutti_fail(
                fmt::format("it changed '{}', which holds for its own copy alone; change that in the caller",
                            member.name)
                    .c_str());
        }
        const std::ptrdiff_t offset = static_cast<std::byte*>(member.place) - static_cast<std::byte*>(copy);
        std::memcpy(member.place, static_cast<const std::byte*>(value->data) + offset, member.bytes);
    }
    if (result != nullptr) {
        std::memcpy(result->data, copy, value->element_bytes);
    } else if (std::memcmp(copy, value->data, value->element_bytes) != 0) {
        tutti_fail(fmt::format("it wrote to its copy of '{0}', which would be lost; declare inout({0}), and "
                               "write to it in no prepare function",
                               name)
                       .c_str());
    }
}

void tutti_update_struct(void* callers, const void* before, const void* after, size_t bytes) {
    const auto* const old_bytes = static_cast<const std::byte*>(before);
    const auto* const new_bytes = static_cast<const std::byte*>(after);
    for (std::size_t i = 0; i < bytes; ++i) {
        if (new_bytes[i] != old_bytes[i]) {
            static_cast<std::byte*>(callers)[i] = new_bytes[i];
        }
    }
}

int tutti_arguments_overlap(const tutti_argument* one, const tutti_argument* other) {
    using tutti::runtime::footprint_of;
    return static_cast<int>(footprint_of(*one).overlaps(footprint_of(*other)));
}

void tutti::detail::refuse_struct(const char* message) {
    throw Error(message);
}

void tutti_refuse_struct(const char* message) {
    tutti::runtime::for_c([&] { tutti::detail::refuse_struct(message); });
}
