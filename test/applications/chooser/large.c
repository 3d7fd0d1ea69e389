void pick_large(int n, int* marks) {
    marks[0] = n > 0 ? 10 * STEP : 0;
}
