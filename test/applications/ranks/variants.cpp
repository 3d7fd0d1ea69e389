void (*before_adding)() = nullptr;

void axpy_cpu(int n, unsigned a, const unsigned* x, unsigned* y) {
    for (int i = 0; i < n; ++i) {
        y[i] += a * x[i];
    }
}

void ramp_cpu(int n, unsigned first, unsigned* y) {
    for (int i = 0; i < n; ++i) {
        y[i] = first + i;
    }
}

void blend_cpu(int rows, int cols, const unsigned* x, unsigned* y) {
    for (int i = 0; i < rows * cols; ++i) {
        y[i] = 3 * y[i] + x[i];
    }
}

unsigned digest_cpu(int n, const unsigned* x) {
    unsigned hash = 0;
    for (int i = 0; i < n; ++i) {
        hash = 31 * hash + x[i];
    }
    return hash;
}

void trade_cpu(int n, unsigned* x, unsigned* y) {
    for (int i = 0; i < n; ++i) {
        const unsigned kept = x[i];
        x[i] = y[i];
        y[i] = kept;
    }
}

void twice_cpu(int n, const unsigned* x, unsigned* y) {
    for (int i = 0; i < n; ++i) {
        y[i] = 2 * x[i];
    }
}

void multiply_cpu(int rows, int /*cols*/, const int* offsets, const int* columns, const unsigned* values,
                  const unsigned* x, unsigned* y) {
    for (int row = 0; row < rows; ++row) {
        y[row] = 0;
        for (int entry = offsets[row]; entry < offsets[row + 1]; ++entry) {
            y[row] += values[entry] * x[columns[entry]];
        }
    }
}

void copy_column_cpu(int stride, const unsigned* x, unsigned* y) {
    y[0] = x[0];
    y[1] = x[stride];
}

void opaque_cpu(unsigned* y) {
    ++*y;
}

void add_cpu(int n, const unsigned* x, unsigned* y) {
    if (before_adding != nullptr) {
        before_adding();
    }
    axpy_cpu(n, 1, x, y);
}
