// One rank's rows of A x = b. Ranks have consecutive rows, and about as many each. Nothing here sends a
// message.
#pragma once

#include <string>
#include <vector>

#include "steps.hpp"

namespace cg {

struct System {
    int all_rows = 0;
    int first_row = 0;
    std::vector<int> offsets{0};
    std::vector<int> columns;  ///< numbered as in Matrix
    std::vector<double> values;
    std::vector<int> ghosts;  ///< their columns in the whole matrix, ascending
    std::vector<double> scaling;
    std::vector<double> b;

    int rows() const { return static_cast<int>(offsets.size()) - 1; }

    Matrix matrix() const {
        return {rows(),       static_cast<int>(ghosts.size()), offsets.back(), offsets.data(), columns.data(),
                values.data()};
    }
};

/// The right-hand side is made so that this is the solution.
inline double exact_solution(int row) {
    return 1 + (row % 7) / 8.0;
}

/// From a Matrix Market file. Throws std::runtime_error, with a whole message, if that will not do.
System read_system(const std::string& path, int rank, int ranks);

/// The seven-point Laplacian of a cube, whose side is at most `longest_side`.
System poisson_system(int side, int rank, int ranks);

/// The entries of one more would not be counted by an int.
constexpr int longest_side = 674;

}  // namespace cg
