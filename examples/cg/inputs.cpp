// For training and verification, where Tutti cannot make the indices itself.
#include <algorithm>
#include <numeric>
#include <vector>

#include "steps.hpp"

void pack_inputs(int count, int rows) {
    std::vector<int> indices(count);
    std::ranges::generate(indices, [rows, at = 0]() mutable { return at++ % rows; });
    std::vector<double> p(rows);
    std::iota(p.begin(), p.end(), 1.0);
    std::vector<double> outbox(count);
    cg::pack(count, rows, indices.data(), p.data(), outbox.data());
}

// A band with from 1 to 128 entries in a row, which wraps round.
void multiply_inputs(int rows, int nonzeros) {
    const int row_length = std::clamp(nonzeros / rows, 1, 128);
    std::vector<int> offsets{0};
    std::vector<int> columns;
    for (int row = 0; row < rows; ++row) {
        for (int column = row; column < row + row_length; ++column) {
            columns.push_back(column % rows);
        }
        offsets.push_back(static_cast<int>(columns.size()));
    }
    std::vector<double> values(columns.size());
    std::ranges::transform(columns, values.begin(), [](int column) { return 1.0 / (1 + column % 5); });
    std::vector<double> p(rows);
    std::ranges::generate(p, [at = 0]() mutable { return 1.0 + at++ % 3; });
    std::vector<double> q(rows);
    double p_q = 0;
    const cg::Matrix a{rows, 0, offsets.back(), offsets.data(), columns.data(), values.data()};
    cg::multiply(a, p.data(), nullptr, q.data(), &p_q);
}
