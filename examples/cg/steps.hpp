// What one rank computes between messages. Each sum is over its own rows, for the caller to reduce.
#pragma once

namespace cg {

/// A rank's rows, compressed. Column `rows + i` stands for its i-th ghost: an unknown of another rank.
struct Matrix {
    int rows;
    int ghosts;
    int nonzeros;
    const int* offsets;
    const int* columns;
    const double* values;
};

/// The places in `products`. The residual is r, and z is r times `scaling`, the inverse of the diagonal.
enum Product { r_z, r_r };

/// x = 0, r = b and p = z.
#pragma tutti interface out(x[rows], r[rows], p[rows], products[2]) in(b[rows], scaling[rows])
#pragma tutti interface range(rows : 16, 1 << 23)
void start(int rows, const double* b, const double* scaling, double* x, double* r, double* p,
           double* products);

/// Gathers the elements of p that other ranks need.
#pragma tutti interface out(outbox[count]) in(indices[count], p[rows])
#pragma tutti interface range(count : 1, 1 << 18) range(rows : 16, 1 << 23) inputs(pack_inputs)
void pack(int count, int rows, const int* indices, const double* p, double* outbox);

/// q = A p, and the product of p and q.
#pragma tutti interface in(a.offsets[a.rows + 1], a.columns[a.nonzeros], a.values[a.nonzeros])
#pragma tutti interface out(q[a.rows], p_q) in(p[a.rows], inbox[a.ghosts])
#pragma tutti interface range(a.rows : 16, 1 << 23) range(a.nonzeros : 64, 1 << 25) inputs(multiply_inputs)
void multiply(const Matrix& a, const double* p, const double* inbox, double* q, double* p_q);

/// x += alpha p and r -= alpha q.
#pragma tutti interface inout(x[rows], r[rows]) out(products[2]) in(p[rows], q[rows], scaling[rows])
#pragma tutti interface range(rows : 16, 1 << 23)
void advance(int rows, double alpha, const double* p, const double* q, const double* scaling, double* x,
             double* r, double* products);

/// p = z + beta p.
#pragma tutti interface inout(p[rows]) in(r[rows], scaling[rows])
#pragma tutti interface range(rows : 16, 1 << 23)
void turn(int rows, double beta, const double* r, const double* scaling, double* p);

}  // namespace cg
