// The components for hand-written StarPU: their codelets, and calls that submit a task.
#pragma once

#include <memory>

#include "../baseline/tuned_codelet.hpp"

template <class T>
struct Handle {
    Handle() = default;
    explicit Handle(std::size_t count, const T* values = nullptr)
        : data(std::make_unique<RegisteredOf<T>>(count, values)), size(count) {}

    bool empty() const { return size == 0; }
    void swap(Handle& other) noexcept { std::swap(*this, other); }
    starpu_data_handle_t operator*() const { return data->handle(); }

    std::unique_ptr<RegisteredOf<T>> data;
    std::size_t size = 0;
};

/// While it lives, the calls below use it. It must outlive StarPU.
struct Codelets {
    /// Only a wide worker is offered the OpenMP variants.
    explicit Codelets(bool is_wide);
    ~Codelets();

    double tasks_on(starpu_worker_archtype type) const;

    static inline Codelets* in_use = nullptr;

    TunedCodelet gemm, spmv, sort, stencil, reduce, histogram;
    TunedCodelet advect, diffuse, stage, advance, error, scale, norm, copy;
};

using Doubles = Handle<double>;

template <class... Numbers>
std::array<double, 4> numbers(Numbers... values) {
    return {static_cast<double>(values)...};
}

inline void gemm(int m, int n, int k, const Doubles& a, const Doubles& b, Doubles& c) {
    Codelets::in_use->gemm.submit(1.0 * m * n * k, {m, n, k}, numbers(m, n, k), {*a, *b, *c});
}

inline void spmv(int rows, int cols, int nnz, const Doubles& values, const Handle<int>& row_offsets,
                 const Handle<int>& col_indices, const Doubles& x, Doubles& y) {
    Codelets::in_use->spmv.submit(nnz, {rows, cols, nnz}, numbers(rows, cols, nnz),
                                  {*values, *row_offsets, *col_indices, *x, *y});
}

inline void sort(int n, const Handle<float>& keys, Handle<float>& sorted) {
    Codelets::in_use->sort.submit(n, {n}, numbers(n), {*keys, *sorted});
}

inline void stencil(int rows, int cols, double centre, double neighbour, const Doubles& in, Doubles& out) {
    Codelets::in_use->stencil.submit(1.0 * rows * cols, {rows, cols}, numbers(rows, cols, centre, neighbour),
                                     {*in, *out});
}

inline void reduce(int n, const Doubles& x, Doubles& sum) {
    Codelets::in_use->reduce.submit(n, {n}, numbers(n), {*x, *sum});
}

inline void histogram(int n, const Handle<float>& x, float low, float high, int bins,
                      Handle<unsigned>& counts) {
    Codelets::in_use->histogram.submit(n, {n, bins}, numbers(n, low, high, bins), {*x, *counts});
}

inline void ode_advect(int n, double speed, const Doubles& y, Doubles& slope) {
    Codelets::in_use->advect.submit(n, {n}, numbers(n, speed), {*y, *slope});
}

inline void ode_diffuse(int n, double rate, const Doubles& y, Doubles& slope) {
    Codelets::in_use->diffuse.submit(n, {n}, numbers(n, rate), {*y, *slope});
}

inline void ode_stage(int n, double h, const Doubles& y, const Doubles& k, Doubles& stage) {
    Codelets::in_use->stage.submit(n, {n}, numbers(n, h), {*y, *k, *stage});
}

inline void ode_advance(int n, double h, const Doubles& y, const Doubles& k1, const Doubles& k2,
                        const Doubles& k3, Doubles& next) {
    Codelets::in_use->advance.submit(n, {n}, numbers(n, h), {*y, *k1, *k2, *k3, *next});
}

inline void ode_error(int n, double h, const Doubles& k1, const Doubles& k2, const Doubles& k3,
                      const Doubles& k4, Doubles& error) {
    Codelets::in_use->error.submit(n, {n}, numbers(n, h), {*k1, *k2, *k3, *k4, *error});
}

inline void ode_scale(int n, double tolerance, const Doubles& y, Doubles& error) {
    Codelets::in_use->scale.submit(n, {n}, numbers(n, tolerance), {*y, *error});
}

inline void ode_norm(int n, const Doubles& x, Doubles& norm) {
    Codelets::in_use->norm.submit(n, {n}, numbers(n), {*x, *norm});
}

inline void ode_copy(int n, const Doubles& x, Doubles& copy) {
    Codelets::in_use->copy.submit(n, {n}, numbers(n), {*x, *copy});
}
