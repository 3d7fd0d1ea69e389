// Reads Matrix Market files: coordinate or array; real, integer or pattern; general, symmetric or
// skew-symmetric. A symmetric matrix is expanded, duplicates are added, and a pattern's entries are 1.
#pragma once

#include <istream>
#include <stdexcept>
#include <string>

#include "sparse_matrix.hpp"

/// The message is complete: `file:line: error: cause`.
class MatrixMarketError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// `name` stands for the stream in messages.
SparseMatrix read_matrix_market(std::istream& stream, const std::string& name);

SparseMatrix read_matrix_market(const std::string& path);
