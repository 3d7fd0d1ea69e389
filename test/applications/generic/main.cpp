#include <cstdio>
#include <tutti/peppher.hpp>

#include "peppher.h"
#include "weigh/weigh_cpu.hpp"
#ifdef __CUDACC__
#include "weigh/weigh_cuda.cu"
#endif

int main() {
    PEPPHER_INITIALIZE();
    int mark = 0;
    float x[] = {1, 2}, y[] = {10, 20};
    axpy(2, 0.25F, x, y, &mark);
    std::printf("float: %g %g, by %d\n", y[0], y[1], mark);
    long big[] = {1L << 40, 3}, sum[] = {1, 1};
    axpy(2, 2L, big, sum, &mark);
    std::printf("long: %ld %ld, by %d\n", sum[0], sum[1], mark);
    {
        peppher::Matrix<float> table{{1, 2, 3}, {4, 5, 6}};
        peppher::Vector<float> weights{100, 10, 1}, sums(2);
        peppher::VariablePtr<float> total(1000);
        weigh(table, weights, sums, total);
        std::printf("weighed: %g %g, %g\n", sums.read()[0], sums.read()[1], total.get());
        weights[0] = 0;
        weigh(table, weights, sums, total);
        std::printf("again: %g %g, %g\n", sums.read()[0], sums.read()[1], total.get());

        peppher::Vector<float> lengths(10);
        label(lengths);
        std::printf("blocks: %g %g %g\n", lengths.read()[3], lengths.read()[4], lengths.read()[9]);
    }
    PEPPHER_SHUTDOWN();
}
