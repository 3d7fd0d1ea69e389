#include <stdio.h>

#include "peppher.h"

static void print(const char* title, const int* numbers, int count) {
    printf("%s:", title);
    for (int i = 0; i < count; ++i) {
        printf(" %d", numbers[i]);
    }
    printf("\n");
}

static void cut_vectors(void) {
    int lengths[11] = {0};
    label(lengths, 10, 3);
    print("blocks of 3", lengths, 11);
    label(lengths, 4, 50);
    print("blocks of 50", lengths, 5);

    enum { count = 100003 };
    static int x[count], y[count];
    for (int i = 0; i < count; ++i) {
        x[i] = i + 1;
    }
    twice(x, y, count);
    int right = 0;
    for (int i = 0; i < count; ++i) {
        right += y[i] == 2 * (i + 1);
    }
    printf("doubled: %d\n", right);
}

/* The rows of A and C end in padding. */
static void cut_matrices(void) {
    int a[4][4] = {{1, 0, 0, -1}, {0, 1, 0, -1}, {0, 0, 1, -1}, {1, 2, 3, -1}};
    int b[3][6] = {{1, 2, 3, 4, 5, 6}, {10, 20, 30, 40, 50, 60}, {100, 200, 300, 400, 500, 600}};
    int c[4][7], shapes[4][6] = {{0}};
    for (int row = 0; row < 4; ++row) {
        c[row][6] = -7;
    }
    gemm(a[0], b[0], c[0], shapes[0], 4, 6, 3, 4, 6, 7);
    for (int row = 0; row < 4; ++row) {
        print("C", c[row], 7);
    }
    print("first shapes", shapes[0], 6);
    print("last shapes", shapes[3], 6);
}

static void cut_sparse_matrix(int first) {
    int values[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    int offsets[] = {0, 3, 4, 4, 6, 7, 9};
    int columns[] = {0, 1, 2, 1, 0, 2, 2, 0, 1};
    for (int i = 0; i < 9; ++i) {
        columns[i] += first;
    }
    for (int i = 0; i < 7; ++i) {
        offsets[i] += first;
    }
    int x[] = {1, 10, 100}, y[6];
    sparse(values, offsets, columns, x, y, 6, 9, first);
    print(first == 0 ? "from 0" : "from 1", y, 6);
}

int main(void) {
    PEPPHER_INITIALIZE();
    cut_vectors();
    cut_matrices();
    cut_sparse_matrix(0);
    cut_sparse_matrix(1);
    PEPPHER_SHUTDOWN();
    return 0;
}
