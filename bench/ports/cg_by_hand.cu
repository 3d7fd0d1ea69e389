// Everything stays on the GPU but the sums and the halos, which MPI needs on the host.
#include "buffers.cuh"
#include "cg_by_hand.hpp"
#include "kernels.cuh"

int cg::solve_by_cuda(const System& system, Halo& halo, Limits limits, double* host_x) {
    Gpu gpu;
    Matrix a = system.matrix();
    a.offsets = gpu.upload(a.offsets, a.rows + 1);
    a.columns = gpu.upload(a.columns, a.nonzeros);
    a.values = gpu.upload(a.values, a.nonzeros);
    const double* scaling = gpu.upload(system.scaling.data(), a.rows);
    const double* b = gpu.upload(system.b.data(), a.rows);
    const int sent = static_cast<int>(halo.indices.size());
    const int* indices = gpu.upload(halo.indices.data(), sent);
    double* outbox = gpu.allocate<double>(sent);
    double* inbox = gpu.allocate<double>(a.ghosts);
    double* x = gpu.allocate<double>(a.rows);
    double* r = gpu.allocate<double>(a.rows);
    double* p = gpu.allocate<double>(a.rows);
    double* q = gpu.allocate<double>(a.rows);
    double* partials = gpu.allocate<double>(partial_count);
    double* gpu_sums = gpu.allocate<double>(2);
    double* sums = Gpu::pinned(2);
    const auto reduce = [&](int count) {
        gpu.fetch(gpu_sums, sums, count);
        sum_over_ranks(sums, count);
    };

    launch_start(a.rows, b, scaling, x, r, p, partials, gpu_sums, gpu.stream);
    reduce(2);
    const double small_enough = limits.tolerance * limits.tolerance * sums[r_r];
    int done = 0;
    while (done++ < limits.iterations) {
        const double old_r_z = sums[r_z];
        if (halo.has_neighbours()) {
            launch_pack(sent, indices, p, outbox, gpu.stream);
            gpu.fetch(outbox, halo.outbox.data(), sent);
            halo.exchange();
            gpu.send(halo.inbox.data(), inbox, a.ghosts);
        }
        launch_multiply(a, p, inbox, q, partials, gpu_sums, gpu.stream);
        reduce(1);
        launch_advance(a.rows, old_r_z / sums[0], p, q, scaling, x, r, partials, gpu_sums, gpu.stream);
        reduce(2);
        if (sums[r_r] < small_enough) {
            break;
        }
        launch_turn(a.rows, sums[r_z] / old_r_z, r, scaling, p, gpu.stream);
    }
    gpu.fetch(x, host_x, a.rows);
    return done;
}
