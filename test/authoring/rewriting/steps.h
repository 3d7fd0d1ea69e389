#ifdef __cplusplus
extern "C" {
#endif

#pragma tutti interface in(x[n])out(y[n])
void step(int n, const int* x, int* y);

#pragma tutti interface inout(y[n])
void bump(int n, int* y);

#pragma tutti interface in(x[n])out(sum)
void total(int n, const int* x, int* sum);

#pragma tutti interface inout(a[rows][cols]) stride(a : width)
void tile(int rows, int cols, int width, float* a);

#pragma tutti interface in(offsets[n + 1]) inout(bytes[offsets[n]])
void ragged(int n, const int* offsets, void* bytes);

struct Mesh {
    int n;
    int* cells;
};

#pragma tutti interface inout(y[mesh.n])
void on_mesh(struct Mesh mesh, int* y);

void unknown(void);

#ifdef __cplusplus
}
#endif
