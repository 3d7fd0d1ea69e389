// Iterates y = A x, and says what came out and how Tutti ran it.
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
#include <optional>
#include <string>

#include "matrix_market.hpp"
#include "product.hpp"

namespace {

constexpr const char* usage = R"(usage: spmv [OPTIONS] [MATRIX.mtx]
  --iterations N  multiply N times (default 100)
  --repeat N      repeat the matrix N times along the diagonal (default 1)
  --size N        with no file, use the Laplacian of an N x N grid (default 500)
)";

struct Options {
    int iterations = 100;
    int repeat = 1;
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
    const std::array<option, 5> known{{{"iterations", required_argument, nullptr, 'i'},
                                       {"repeat", required_argument, nullptr, 'r'},
                                       {"size", required_argument, nullptr, 's'},
                                       {"help", no_argument, nullptr, 'h'},
                                       {}}};
    Options options;
    for (int code = 0; (code = getopt_long(argc, argv, "h", known.data(), nullptr)) != -1;) {
        if (code == 'i') {
            options.iterations = positive("--iterations", optarg);
        } else if (code == 'r') {
            options.repeat = positive("--repeat", optarg);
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

void run(const Options& options) {
    const SparseMatrix matrix = repeat_along_diagonal(
        options.path ? read_matrix_market(*options.path) : laplacian(options.size.value_or(500)),
        options.repeat);
    tutti::start();
    Product product(matrix);

    const auto start = std::chrono::steady_clock::now();
    product.iterate(options.iterations);
    const auto y = product.y.read();
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;

    long double sum_of_squares = 0;  // its range holds the square of any double
    long double sum_abs = 0;
    for (const long double element : y) {
        sum_of_squares += element * element;
        sum_abs += std::abs(element);
    }
    std::cout << "rows " << matrix.rows << "\ncols " << matrix.cols << "\nentries " << matrix.entries()
              << std::scientific << std::setprecision(12) << "\nnorm2_y " << std::sqrt(sum_of_squares)
              << "\nsum_abs_y " << sum_abs << std::fixed << std::setprecision(6) << "\nseconds "
              << time.count() << '\n';
    const tutti::Stats stats = tutti::stats();
    for (const auto& [variant, calls] : stats.calls) {
        std::cout << "calls " << variant << ' ' << calls << '\n';
    }
    std::cout << "bytes_uploaded " << stats.bytes_uploaded << "\nbytes_downloaded " << stats.bytes_downloaded
              << '\n';
}

}  // namespace

int main(int argc, char** argv) {
    try {
        run(parse(argc, argv));
        return 0;
    } catch (const MatrixMarketError& error) {
        std::cerr << error.what() << '\n';
    } catch (const std::bad_alloc&) {
        std::cerr << "spmv: error: the matrix does not fit in memory\n";
    } catch (const std::exception& error) {
        std::cerr << "spmv: error: " << error.what() << '\n';
    }
    return 1;
}
