// Apart from the others, since items are never ordered for a variant whose source asks where its part starts.
#include "running.hpp"
#include "work.hpp"

void NAMED(weave)(int n, int width, int pitch, const int* rows, const int* planes, const int* edges,
                  const int* all, int* columns, int* y) {
    run<work::weave>(tutti::part_start(), n, width, pitch, rows, planes, edges, all, columns, y);
}
