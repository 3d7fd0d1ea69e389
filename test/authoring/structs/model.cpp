#include "model.hpp"

#include <chrono>
#include <thread>
#include <utility>

namespace model {

#pragma tutti variant(weigh) when(table.count > 0)
void weigh_host(const Table& table, int* y) {
    for (int i = 0; i < table.count; ++i) {
        y[i] += table.halo.offsets == nullptr ? table.gain * table.cells[i].weight : 0;
    }
}

#pragma tutti variant(number)
template <class T>
void number_host(const Span<T>* s, T start) {
    for (int i = 0; i < s->size; ++i) {
        s->first[i] = start + i;
    }
}

#pragma tutti variant(flip)
void flip_host(Pair* p) {
    std::swap(p->old_values, p->new_values);
}

// Long enough to be worth a task.
#pragma tutti variant(dawdle)
void dawdle_host(Tally tally, int n, int* y) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    y[n - 1] = ++*tally.calls;
}

}  // namespace model
