typedef struct {
    int weight;
    long label;
} Cell;

__kernel void weigh(__global const Cell* cells, __global int* y, int gain) {
    y[get_global_id(0)] += gain * cells[get_global_id(0)].weight;
}
