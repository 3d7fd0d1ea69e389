void pick_small(int n, int* marks) {
    marks[0] = n > 0 ? 2 : 0;
}

void pick_close(int n, int* marks) {
    marks[0] = n > 0 ? 3 : 0;
}

void pick_team(int n, int* marks) {
#pragma omp parallel for
    for (int i = 0; i < n; ++i) {
        marks[i] = 4;
    }
}
