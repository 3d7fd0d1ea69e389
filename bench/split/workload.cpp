#include "workload.hpp"

#include <filesystem>
#include <numeric>

#include "../../examples/spmv/matrix_market.hpp"
#include "../problems/product.hpp"
#include "costs.hpp"
#include "jobs.hpp"
#include "scene.hpp"

namespace {

/// Positive, so that sums do not cancel, and with a prime period, so that a misplaced part shows.
std::vector<double> numbers(int count) {
    std::vector<double> all(count);
    for (int index = 0; index < count; ++index) {
        all[index] = 1 + index % 1021 / 1024.0;
    }
    return all;
}

void for_each_rays(const Sources& sources, const Visit& visit) {
    struct Operands {
        Scene scene;
        std::vector<double> ends;
    };
    for (const int rays : sources.is_quick ? std::vector{48} : std::vector{1'000, 10'000, 100'000}) {
        const Scene scene = clear_night(rays);
        visit(
            {.name = "rays, " + std::to_string(rays),
             .job = job_on(
                 Operands{scene, {}}, [](Operands& all) { all.scene.trace_into(all.ends); }, &Operands::ends),
             .is_uneven = true,
             .tolerance = 1e-7,
             .amount = std::accumulate(scene.expected_steps.begin(), scene.expected_steps.end(), 0.0),
             .rate_unit = "steps/ns"});
    }
}

std::shared_ptr<Job> plain_product(const SparseMatrix& matrix) {
    struct Operands {
        SparseMatrix a;
        std::vector<double> x;
        std::vector<double> y;
    };
    const auto call = [](Operands& all) {
        const SparseMatrix& a = all.a;
        spmv(a.rows, a.cols, a.entries(), a.values, a.row_offsets, a.col_indices, all.x, all.y);
    };
    return job_on(Operands{matrix, numbers(matrix.cols), std::vector<double>(matrix.rows)}, call,
                  &Operands::y);
}

std::shared_ptr<Job> held_product(const SparseMatrix& matrix) {
    const auto call = [](Product& product) {
        product.iterate(1);
        tutti::wait();
    };
    return job_on(Product(matrix), call, &Product::y);
}

void for_each_spmv(const Sources& sources, const Visit& visit) {
    const int entries = sources.is_quick ? 1 << 14 : 1 << 24;
    for (const auto& [name, block] : sources.matrices) {
        const int copies = std::max(1, entries / block.entries());
        const SparseMatrix matrix = repeat_along_diagonal(block, copies);
        const std::string title = "spmv, " + name + " x " + std::to_string(copies);
        visit({.name = title + ", plain arrays", .job = plain_product(matrix), .is_uneven = true});
        visit({.name = title + ", containers",
               .job = held_product(matrix),
               .undisturbed_job = held_product(matrix),
               .is_uneven = true});
    }
}

void for_each_synthetic(const Sources& sources, const Visit& visit) {
    const int items = sources.is_quick ? 1024 : 1 << 18;
    const int peak = sources.is_quick ? 16 : 1024;
    for (const auto& [name, costs] : {std::pair{"flat", Costs::flat}, std::pair{"one peak", Costs::one_peak},
                                      std::pair{"scattered peaks", Costs::scattered_peaks}}) {
        visit({.name = std::string("synthetic, ") + name,
               .job = job_on(Churning(items, costs, peak), &Churning::call, &Churning::states),
               .is_uneven = costs != Costs::flat,
               .tolerance = 0});
    }
}

/// `call` takes the input and the result, as either kind of array.
template <class Call>
void for_each_streaming(const std::string& name, int inputs, int results, const Call& call,
                        const Visit& visit) {
    struct Operands {
        std::vector<double> input;
        std::vector<double> result;
    };
    const double bytes = sizeof(double) * (static_cast<double>(inputs) + results);
    visit({.name = name + ", plain arrays",
           .job = job_on(
               Operands{numbers(inputs), std::vector<double>(results)},
               [&](Operands& all) { call(all.input, all.result); }, &Operands::result),
           .amount = bytes});
    visit({.name = name + ", rewritten containers",
           .job = std::make_shared<RewrittenJob<Call>>(numbers(inputs), results, call),
           .amount = bytes});
}

void for_each_reduce(const Sources& sources, const Visit& visit) {
    const int n = sources.is_quick ? 1 << 14 : 1 << 26;
    const auto call = [n](const auto& x, auto& sum) { ::reduce(n, x, sum); };
    for_each_streaming("reduce, " + std::to_string(n), n, 1, call, visit);
}

void for_each_stencil(const Sources& sources, const Visit& visit) {
    const int rows = sources.is_quick ? 256 : 8192;
    const int cols = rows / 2;
    const auto call = [=](const auto& in, auto& out) { stencil(rows, cols, 0.6, 0.1, in, out); };
    for_each_streaming("stencil, " + std::to_string(rows) + " x " + std::to_string(cols), rows * cols,
                       rows * cols, call, visit);
}

void for_each_gemm(const Sources& sources, const Visit& visit) {
    struct Operands {
        std::vector<double> a, b, c;
    };
    const int side = sources.is_quick ? 96 : 4096;
    const auto call = [side](Operands& all) { gemm(side, side, side, all.a, all.b, all.c); };
    const std::vector<double> matrix = numbers(side * side);
    visit({.name = "gemm, " + std::to_string(side) + " cubed, plain arrays",
           .job = job_on(Operands{matrix, matrix, matrix}, call, &Operands::c)});
}

bool is_uneven(const SparseMatrix& matrix) {
    constexpr double times_the_mean = 32;
    int longest = 0;
    for (int row = 0; row < matrix.rows; ++row) {
        longest = std::max(longest, matrix.row_offsets[row + 1] - matrix.row_offsets[row]);
    }
    return longest > 0 && longest >= times_the_mean * matrix.entries() / matrix.rows;
}

/// A diagonal, with a full last row and column.
SparseMatrix arrowhead(int rows) {
    std::vector<Entry> entries;
    for (int row = 0; row < rows; ++row) {
        entries.insert(entries.end(), {{row, row, 4}, {row, rows - 1, 1}, {rows - 1, row, 1}});
    }
    return assemble(rows, rows, std::move(entries));
}

}  // namespace

const std::vector<Group>& all_groups() {
    static const std::vector<Group> groups = {
        {"rays", "trace", for_each_rays},      {"synthetic", "churn", for_each_synthetic},
        {"reduce", "reduce", for_each_reduce}, {"stencil", "stencil", for_each_stencil},
        {"gemm", "gemm", for_each_gemm},       {"spmv", "spmv", for_each_spmv}};
    return groups;
}

std::vector<NamedMatrix> uneven_matrices(const std::vector<std::string>& paths) {
    std::vector<NamedMatrix> matrices;
    for (const std::string& path : paths) {
        if (SparseMatrix block = read_matrix_market(path); is_uneven(block)) {
            matrices.push_back({std::filesystem::path(path).stem(), std::move(block)});
        }
    }
    if (matrices.empty()) {
        matrices.push_back({"arrowhead", arrowhead(1500)});
    }
    return matrices;
}
