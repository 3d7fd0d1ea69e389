#pragma once

namespace model {

struct Extent {
    int count = 0;
};

struct Cell {
    int weight;
    const char* label;
};

struct Table : Extent {
    explicit Table(const Cell* all) : cells(all) {}

    const Cell* const cells;
    struct {
        const int* offsets = nullptr;
        int* neighbours[2] = {};
    } halo;
    int gain = 1;
};

#pragma tutti interface in(t.cells[t.count])
#pragma tutti interface ignore(t.halo, t.cells->label) inout(y[t.count])
void weigh(const Table& t, int* y);

template <class T>
struct Span {
    int size;
    T* first;
};

#pragma tutti interface out(s->first[s->size]) instances(int; double)
template <class T>
void number(const Span<T>* s, T start);

struct Pair {
    int size;
    int* old_values;
    int* new_values;
};

#pragma tutti interface inout(p, p->old_values[p->size], p->new_values[p->size])
void flip(Pair* p);

struct Tally {
    int* calls;
};

#pragma tutti interface inout(y[n])
void dawdle(Tally tally, int n, int* y);

}  // namespace model
