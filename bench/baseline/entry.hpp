// Makes a variant into a codelet's function. Its pointers are the task's vectors, and its numbers the task's.
#pragma once

#include <tuple>
#include <type_traits>

#include "tuned_codelet.hpp"

template <class Parameter>
Parameter next_argument(void**& buffers, const double*& values) {
    if constexpr (std::is_pointer_v<Parameter>) {
        void* buffer = *buffers++;
        return reinterpret_cast<Parameter>(STARPU_VECTOR_GET_PTR(buffer));
    } else {
        return static_cast<Parameter>(*values++);
    }
}

template <class... Parameters>
void call(void (*variant)(Parameters...), void** buffers, const double* values) {
    // Braces evaluate from left to right.
    std::apply(variant, std::tuple<Parameters...>{next_argument<Parameters>(buffers, values)...});
}

template <auto variant>
void enter(void** buffers, void* carried) {
    call(variant, buffers, static_cast<TaskValues*>(carried)->values.data());
}
