void corners_described(int* corner) {
    for (int i = 3; i >= 0; --i) {
        corner[i] = i * i;
    }
}
