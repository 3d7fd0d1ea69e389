void pick_slow(int n, int* marks) {
    marks[0] = n > 0 ? 1 : 0;
}
