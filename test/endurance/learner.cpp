// A short program that leaves samples at the size that it is given, in every variant's model of two
// interfaces. It prints how far it has come, for those who mean to kill it.
#include <cstdio>
#include <numeric>

#include "components.hpp"
#include "variants/work.hpp"

int main(int argc, char** argv) {
    const int n = argc == 2 ? std::atoi(argv[1]) : 0;
    if (n <= 0) {
        std::fputs("usage: learner SIZE\n", stderr);
        return 2;
    }
    setlinebuf(stdout);
    std::puts("starting");
    tutti::start();
    std::puts("calling");

    std::vector<unsigned> x(static_cast<std::size_t>(n));
    std::iota(x.begin(), x.end(), 1U);
    std::vector<unsigned> y = x;
    std::vector<unsigned> expected_x = x;
    std::vector<unsigned> expected_y = x;
    for (const std::string& variant : tutti::variants("smooth")) {
        const tutti::Region region(x, y);
        const tutti::OnlyVariant smoothing(variant);
        const tutti::OnlyVariant adding("scale_add" + variant.substr(variant.find('_')));
        for (int round = 0; round < 4; ++round) {
            smooth(n, x, y);
            scale_add(n, 2, y, x);
            work::smooth(0, n, n, expected_x.data(), expected_y.data());
            work::scale_add(0, n, 2, expected_y.data(), expected_x.data());
        }
    }
    const bool is_right = x == expected_x && y == expected_y;
    std::puts(is_right ? "right" : "wrong");
    return is_right ? 0 : 1;
}
