#pragma once

#include "tutti/vector.hpp"

namespace tutti {

/// One value that calls produce and consume without the host waiting in between.
///
///     tutti::Scalar<double> norm;
///     dot(n, r, r, norm);
///     if (norm < tolerance) { ... }  // waits for that call alone
template <class T>
class Scalar {
public:
    using value_type = T;

    explicit Scalar(const T& value = T()) : element_(1, value) {}
    explicit Scalar(const Home& home, const T& value = T()) : element_(home, 1, value) {}

    /// As Vector's.
    static Scalar adopt(T* value) { return Scalar(Vector<T>::adopt(value, 1)); }
    static Scalar adopt_cuda(T* device_value) { return Scalar(Vector<T>::adopt_cuda(device_value, 1)); }
    /// With a null storage, this is plain memory in a container's shape.
    Scalar(detail::StoragePointer storage, T* value) : element_(std::move(storage), value, 1) {}

    T get() const { return element_.front(); }
    operator T() const { return get(); }

    Scalar& operator=(const T& value) {
        element_.assign(1, value);
        return *this;
    }
    template <class U = T>
    Scalar& operator+=(const U& value) {
        **this += value;
        return *this;
    }
    template <class U = T>
    Scalar& operator-=(const U& value) {
        **this -= value;
        return *this;
    }
    template <class U = T>
    Scalar& operator*=(const U& value) {
        **this *= value;
        return *this;
    }
    template <class U = T>
    Scalar& operator/=(const U& value) {
        **this /= value;
        return *this;
    }

    Reference<T> operator*() { return element_.front(); }
    T operator*() const { return get(); }

    View<const T> read() const { return element_.read(); }
    View<T> write() { return element_.write(); }
    CudaView<const T> cuda_read() const { return element_.cuda_read(); }
    CudaView<T> cuda_write() { return element_.cuda_write(); }

    std::optional<int> home() const { return element_.home(); }
    void fetch_to(int rank) const { element_.fetch_to(rank); }
    void fetch_to_all() const { element_.fetch_to_all(); }
    bool modify() { return element_.modify(); }
    void set_home(const Home& home) { element_.set_home(home); }

    void swap(Scalar& other) noexcept { element_.swap(other.element_); }
    friend void swap(Scalar& one, Scalar& other) noexcept { one.swap(other); }

    /// Inside a variant that takes a container: the operand's address, which on a device is the device's.
    T* pointer() const { return element_.pointer(); }

    /// For generated code.
    detail::Place<T> place() { return element_.place(); }
    detail::Place<const T> place() const { return element_.place(); }

private:
    explicit Scalar(Vector<T>&& element) : element_(std::move(element)) {}

    Vector<T> element_;
};

}  // namespace tutti
