// Iterates y = A x, and says what came out and how Tutti ran it. Under mpirun, the ranks share the rows.
#include <getopt.h>

#include <array>
#include <charconv>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <iomanip>
#include <iostream>
#include <new>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "matrix_market.hpp"
#include "row_product.hpp"

namespace {

constexpr const char* usage = R"(usage: spmv [OPTIONS] [MATRIX.mtx]
  --iterations N  multiply N times (default 100)
  --power         make x the unit vector along y each time, and stop once y's length has settled
  --repeat N      repeat the matrix N times along the diagonal (default 1)
  --size N        with no file, use the Laplacian of an N x N grid (default 500)
)";

struct Options {
    int iterations = 100;
    int repeat = 1;
    bool power = false;
    std::optional<int> size;
    std::optional<std::string> path;
};

[[noreturn]] void refuse(const std::string& cause) {
    std::cerr << "spmv: error: " << cause << '\n' << usage;
    std::exit(2);
}

int positive(const std::string& option, const char* text) {
    const char* end = text + std::strlen(text);
    int number = 0;
    if (std::from_chars(text, end, number).ptr != end || number < 1) {
        refuse(option + " takes a whole number from 1 to 2147483647, not '" + text + "'");
    }
    return number;
}

Options parse(int argc, char** argv) {
    const std::array<option, 6> known{{{"iterations", required_argument, nullptr, 'i'},
                                       {"repeat", required_argument, nullptr, 'r'},
                                       {"size", required_argument, nullptr, 's'},
                                       {"power", no_argument, nullptr, 'p'},
                                       {"help", no_argument, nullptr, 'h'},
                                       {}}};
    Options options;
    for (int code = 0; (code = getopt_long(argc, argv, "h", known.data(), nullptr)) != -1;) {
        if (code == 'i') {
            options.iterations = positive("--iterations", optarg);
        } else if (code == 'r') {
            options.repeat = positive("--repeat", optarg);
        } else if (code == 'p') {
            options.power = true;
        } else if (code == 's') {
            options.size = positive("--size", optarg);
        } else {
            (code == 'h' ? std::cout : std::cerr) << usage;
            std::exit(code == 'h' ? 0 : 2);
        }
    }
    if (optind < argc) {
        options.path = argv[optind];
    }
    if (optind + 1 < argc || (options.path && options.size)) {
        refuse("give one matrix: a file, or --size");
    }
    return options;
}

/// Says what is wrong, if it gives nothing.
std::optional<SparseMatrix> load(const Options& options) {
    try {
        SparseMatrix matrix = repeat_along_diagonal(
            options.path ? read_matrix_market(*options.path) : laplacian(options.size.value_or(500)),
            options.repeat);
        if (!options.power || matrix.rows == matrix.cols) {
            return matrix;
        }
        std::cerr << "spmv: error: --power needs a square matrix, and this one has " << matrix.rows
                  << " rows and " << matrix.cols << " columns\n";
    } catch (const MatrixMarketError& error) {
        std::cerr << error.what() << '\n';
    } catch (const std::length_error& error) {
        std::cerr << "spmv: error: " << error.what() << '\n';
    }
    return std::nullopt;
}

/// Gives the number of products.
int iterate(RowProduct& product, const Options& options) {
    constexpr double tolerance = 1e-10;
    double before = -1;
    for (int iteration = 1; iteration <= options.iterations; ++iteration) {
        product.multiply();
        if (options.power) {
            const double length = product.normalise();
            if (std::abs(length - std::exchange(before, length)) <= tolerance * length) {
                return iteration;
            }
        }
    }
    return options.iterations;
}

/// Adds up what the ranks have received since reset_stats(), on rank 0.
std::uint64_t bytes_between_ranks() {
    tutti::Vector<std::uint64_t> received(tutti::ranks(), tutti::stats().bytes_received);
    received.set_home(tutti::Home::blocks());
    received.fetch_to(0);
    return tutti::rank() == 0 ? std::accumulate(received.cbegin(), received.cend(), std::uint64_t{0}) : 0;
}

void report(const RowProduct& product, int iterations, double seconds, std::uint64_t travelled_bytes) {
    long double sum_of_squares = 0;  // its range holds the square of any double
    long double sum_abs = 0;
    for (const long double element : product.y().read()) {
        sum_of_squares += element * element;
        sum_abs += std::abs(element);
    }
    std::cout << "rows " << product.a().rows() << "\ncols " << product.a().cols() << "\nentries "
              << product.a().nnz() << "\nranks " << tutti::ranks() << "\niterations " << iterations
              << std::scientific << std::setprecision(12) << "\nnorm2_y " << std::sqrt(sum_of_squares)
              << "\nsum_abs_y " << sum_abs << std::fixed << std::setprecision(6) << "\nseconds " << seconds
              << '\n';
    const tutti::Stats stats = tutti::stats();
    for (const auto& [variant, calls] : stats.calls) {
        std::cout << "calls " << variant << ' ' << calls << '\n';
    }
    std::cout << "bytes_uploaded " << stats.bytes_uploaded << "\nbytes_downloaded " << stats.bytes_downloaded
              << "\nbytes_between_ranks " << travelled_bytes << '\n';
}

int run(const Options& options) {
    std::optional<SparseMatrix> matrix = tutti::rank() == 0 ? load(options) : SparseMatrix();
    if (!tutti::broadcast(matrix.has_value())) {
        return 1;
    }
    tutti::start();
    RowProduct product(std::move(matrix).value_or(SparseMatrix()));
    tutti::wait();
    tutti::reset_stats();

    const auto start = std::chrono::steady_clock::now();
    const int iterations = iterate(product, options);
    product.y().fetch_to(0);
    if (tutti::rank() == 0) {
        product.y().read();
    }
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;

    const std::uint64_t travelled_bytes = bytes_between_ranks();
    if (tutti::rank() == 0) {
        report(product, iterations, time.count(), travelled_bytes);
    }
    return 0;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return run(parse(argc, argv));
    } catch (const std::bad_alloc&) {
        std::cerr << "spmv: error: the matrix does not fit in memory\n";
    } catch (const std::exception& error) {
        std::cerr << "spmv: error: " << error.what() << '\n';
    }
    return 1;
}
