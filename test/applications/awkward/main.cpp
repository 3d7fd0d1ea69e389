#include <unistd.h>

#include <cstdio>
#include <string>
#include <thread>
#include <vector>

#include "types.hpp"
// After the types that it names.
#include "components.hpp"

// Its processor is not that of the wrapper, which must then not insist on being inlined.
#ifdef __x86_64__
__attribute__((target("arch=nocona")))
#endif
static void
take_root(std::vector<int>& y) {
    root(1, y);
}

int main(int /*argc*/, char** argv) {
    const std::string what = argv[1];
    std::vector<int> y = {what == "negative" ? -1 : 81};
    if (what == "forced") {
        const tutti::OnlyVariant only("root_one");
        take_root(y);
    } else if (what == "threaded") {
        outer(y);
    } else if (what == "cancelling") {
        std::vector<long double> x(1000);
        for (std::size_t i = 0; i < x.size(); ++i) {
            x[i] = std::sin(2 * M_PI * static_cast<double>(i) / 1000);
        }
        long double sum = 0;
        Padded tagged{};
        std::vector<std::complex<float>> turned(x.size());
        total(1000, x, &sum, &tagged, turned);
    } else if (what == "watched") {
        tutti::start();
        std::thread([] {
            sleep(1);
            _exit(3);
        }).detach();
        take_root(y);
    } else {
        try {
            take_root(y);
        } catch (const tutti::Error& error) {
            std::puts(error.what());
        }
    }
    std::printf("y = %d\n", y[0]);
}
