/* Each value of BLOCK compiles this source again, and must get its own copy of this function too. */
int block_size(void) {
    return BLOCK;
}

void step_cpu(int* x) {
    *x += block_size();
}
