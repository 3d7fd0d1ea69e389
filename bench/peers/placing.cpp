// The runtime moves the operand, which is all that these variants are for.
void move_doubles_cpu(int /*n*/, double* /*x*/) {}
void move_doubles_cuda(int /*n*/, double* /*x*/) {}
void move_floats_cpu(int /*n*/, float* /*x*/) {}
void move_floats_cuda(int /*n*/, float* /*x*/) {}
void move_ints_cpu(int /*n*/, int* /*x*/) {}
void move_ints_cuda(int /*n*/, int* /*x*/) {}
void forget_doubles_cpu(int /*n*/, double* /*x*/) {}
