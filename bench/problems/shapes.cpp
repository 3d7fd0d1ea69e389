#include "shapes.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace {

constexpr double fewest_elements = 16;

class Drawer {
public:
    explicit Drawer(unsigned seed) : random_(seed) {}

    /// Log-uniform, in band `band` of `bands` equal ones.
    double between(double low, double high, int band = 0, int bands = 1) {
        // The standard distributions differ between libraries, and the engine does not.
        const double fraction = std::ldexp(static_cast<double>(random_()), -32);
        return low * std::pow(high / low, (band + fraction) / bands);
    }

    Shape shape(Kernel kernel, double elements) {
        const auto whole = [](double value) { return static_cast<int>(value); };
        const double side = std::sqrt(elements);
        const double stretch = std::sqrt(between(1, std::min(16.0, elements / 16)));
        const bool is_tall = random_() % 2 == 0;
        const int rows = whole(is_tall ? side * stretch : side / stretch);
        const int cols = whole(is_tall ? side / stretch : side * stretch);
        switch (kernel) {
            case Kernel::gemm: {
                // Half are square. In the rest any of the three is the largest, and the third side is free.
                std::array extents = {rows, cols, whole(between(4, std::min(rows, cols)))};
                std::ranges::rotate(extents, extents.begin() + random_() % 3);
                return {kernel,
                        random_() % 2 == 0 ? std::array{whole(side), whole(side), whole(side)} : extents};
            }
            case Kernel::spmv:
                return {kernel, {whole(elements), static_cast<int>(random_() >> 1U), 1}};
            case Kernel::stencil:
                return {kernel, {rows, cols, 1}};
            case Kernel::histogram:
                return {kernel, {whole(elements), whole(between(4, std::min(65536.0, elements))), 1}};
            default:
                return {kernel, {whole(elements), 1, 1}};
        }
    }

private:
    std::mt19937 random_;
};

}  // namespace

std::string name_of(Kernel kernel) {
    return std::array{"gemm", "spmv", "sort", "stencil", "reduce", "histogram"}.at(
        static_cast<std::size_t>(kernel));
}

double Shape::work() const {
    const bool is_dense = kernel == Kernel::gemm || kernel == Kernel::stencil;
    return is_dense ? 1.0 * extents[0] * extents[1] * extents[2] : extents[0];
}

std::vector<Shape> draw_shapes(Kernel kernel, int count, std::size_t most_bytes, unsigned seed) {
    const bool has_floats = kernel == Kernel::sort || kernel == Kernel::histogram;
    const double most_elements =
        static_cast<double>(most_bytes) / static_cast<double>(has_floats ? sizeof(float) : sizeof(double));
    Drawer drawer(seed * all_kernels.size() + static_cast<unsigned>(kernel));
    std::vector<Shape> shapes;
    shapes.reserve(count);
    for (int band = 0; band < count; ++band) {
        shapes.push_back(drawer.shape(kernel, drawer.between(fewest_elements, most_elements, band, count)));
    }
    std::ranges::sort(shapes, {}, [](const Shape& shape) { return std::pair(shape.work(), shape.extents); });
    return shapes;
}
