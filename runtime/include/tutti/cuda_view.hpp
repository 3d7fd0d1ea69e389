// A container's elements on a GPU, for the program's own CUDA code. This header needs no toolkit.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "tutti/storage.hpp"

namespace tutti {

namespace detail {

struct CudaArea {
    void* data = nullptr;
    std::size_t pitch = 0;
    const void* ticket = nullptr;  ///< for take_back_from_cuda(); null if the area is empty
};

/// Device memory that stays the user's. It holds the latest values once its last owner is gone.
StoragePointer adopt_cuda(void* device_data, std::size_t count, std::size_t element_bytes);

/// As hold(), on a GPU. The storage of an empty container may be null.
CudaArea hand_out_to_cuda(tutti_storage* storage, const Area& area, bool writing);
void take_back_from_cuda(tutti_storage& storage, const void* ticket) noexcept;

}  // namespace detail

/// A device pointer to a container's elements, good for as long as the view lives. T is const for reading.
/// Its end waits for the device, so kernels that use it may be launched on any stream.
///
///     {
///         auto on_gpu = y.cuda_write();
///         old_kernel<<<blocks, threads>>>(n, on_gpu.data());
///     }
///     saxpy(n, 2.f, x, y);
template <class T>
class CudaView {
public:
    CudaView(detail::StoragePointer storage, const detail::Area& area)
        : storage_(std::move(storage)),
          size_(area.rows * area.row_bytes / sizeof(T)),
          area_(detail::hand_out_to_cuda(storage_.get(), area, !std::is_const_v<T>)) {}
    CudaView(CudaView&& other) noexcept
        : storage_(std::move(other.storage_)), size_(other.size_), area_(std::exchange(other.area_, {})) {}
    CudaView(const CudaView&) = delete;
    CudaView& operator=(const CudaView&) = delete;
    ~CudaView() {
        if (area_.ticket != nullptr) {
            detail::take_back_from_cuda(*storage_, area_.ticket);
        }
    }

    T* data() const& { return static_cast<T*>(area_.data); }
    void data() const&& = delete;

    std::size_t size() const { return size_; }
    /// Of a matrix, in elements. It may differ from the container's.
    std::size_t row_stride() const { return area_.pitch / sizeof(T); }

private:
    detail::StoragePointer storage_;
    std::size_t size_;
    detail::CudaArea area_;
};

}  // namespace tutti
