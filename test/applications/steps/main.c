#include <stdio.h>
#include <stdlib.h>

#include "components.hpp"

int main(int argc, char** argv) {
    static int x[1000];
    static int sums[1000];
    if (argc > 1) {
        int sum = 0;
        misuse((int)strtol(argv[1], NULL, 10), x);
        for (int i = 0; i < 30; ++i) {
            sum += x[i];
        }
        printf("marked %d\n", sum);
        return 0;
    }
    const int sizes[] = {0, 1, 32, 33, 1000};
    int wrong = 0;
    for (int size = 0; size < 5; ++size) {
        for (int i = 0; i < sizes[size]; ++i) {
            x[i] = i % 7 + size;
        }
        scan(sizes[size], x, sums);
        for (int i = 0, sum = 0; i < sizes[size]; ++i) {
            sum += x[i];
            wrong += sums[i] != sum;
        }
    }
    printf("%d wrong, the last is %d\n", wrong, sums[999]);
    return 0;
}
