#pragma once

#include <cstdlib>
#include <memory>
#include <new>
#include <tuple>
#include <type_traits>

#include "../baseline/plain_starpu.hpp"

/// An array of hand-written StarPU: each kernel is one asynchronous CUDA task.
class StarpuArray {
public:
    static constexpr bool is_hand_written = true;

    explicit StarpuArray(std::size_t size, const double* values = nullptr)
        : data_(std::make_unique<Registered>(size, values)) {}

    void swap(StarpuArray& other) noexcept { data_.swap(other.data_); }

    template <class Reader>
    auto read(const Reader& reader) const {
        return data_->read(reader);
    }

    template <auto launch, class... Arguments>
    static void run(const char* name, starpu_data_access_mode mode, const Arguments&... arguments) {
        using Packed =
            std::tuple<std::conditional_t<std::is_same_v<Arguments, StarpuArray>, Buffer, Arguments>...>;
        static Codelet codelet(name, true, enter<launch, Packed>,
                               (int{std::is_same_v<Arguments, StarpuArray>} + ...), mode);

        void* packed = std::malloc(sizeof(Packed));
        if (packed == nullptr) {
            throw std::bad_alloc();
        }
        starpu_task* task = starpu_task_create();
        task->cl = &codelet.codelet;
        int operands = 0;
        // Braces evaluate from left to right, which numbers the operands in order.
        task->cl_arg = new (packed) Packed{pack(*task, operands, arguments)...};
        task->cl_arg_size = sizeof(Packed);
        task->cl_arg_free = 1;
        check_starpu(starpu_task_submit(task));
    }

private:
    struct Buffer {
        int index;
    };

    template <class Value>
    static auto pack(starpu_task& task, int& operands, const Value& value) {
        if constexpr (std::is_same_v<Value, StarpuArray>) {
            task.handles[operands] = value.data_->handle();
            return Buffer{operands++};
        } else {
            return value;
        }
    }

    template <class Value>
    static auto unpack(void** buffers, Value value) {
        if constexpr (std::is_same_v<Value, Buffer>) {
            return elements_of(buffers[value.index]);
        } else {
            return value;
        }
    }

    template <auto launch, class Packed>
    static void enter(void** buffers, void* packed) {
        std::apply(
            [buffers](auto... values) { launch(starpu_cuda_get_local_stream(), unpack(buffers, values)...); },
            *static_cast<Packed*>(packed));
    }

    std::unique_ptr<Registered> data_;
};
