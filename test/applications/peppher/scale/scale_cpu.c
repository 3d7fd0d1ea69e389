typedef float real;

void scale_cpu(real* values, unsigned size, real factor, int* marks) {
    for (unsigned i = 0; i < size; ++i) {
        values[i] *= factor;
    }
    marks[0] = 1;
}
