#include <cstdio>
#include <vector>

#include "components.hpp"

namespace {

template <class Call>
void print_failure_of(Call call) {
    try {
        call();
    } catch (const tutti::Error& error) {
        std::puts(error.what());
    }
}

}  // namespace

int main() {
    const std::vector<model::Cell> cells = {{1, "one"}, {2, "two"}};
    model::Table table(cells.data());
    table.count = 2;
    table.halo.offsets = &table.count;
    tutti::Vector<int> y(2, 0);
    {
        const tutti::Region region(cells);
        for (table.gain = 1; table.gain <= 100; ++table.gain) {
            model::weigh(table, y);
        }
        table.count = 0;
    }
    std::printf("weighed: %d %d\n", y.read()[0], y.read()[1]);

    std::vector<double> numbers(2);
    const model::Span<double> span = {2, numbers.data()};
    model::number(&span, 0.5);
    std::printf("numbered: %g %g\n", numbers[0], numbers[1]);

    int first = 0;
    int second = 0;
    model::Pair pair = {1, &first, &second};
    print_failure_of([&] { model::flip(&pair); });
    print_failure_of([] { model::flip(nullptr); });

    int calls = 0;
    int calls_on_return = 0;
    for (int round = 1; round <= 5; ++round) {
        model::dawdle({&calls}, 2, y);
        calls_on_return += static_cast<int>(calls == round);
    }
    std::printf("done on return: %d of %d\n", calls_on_return, y.read()[1]);
}
