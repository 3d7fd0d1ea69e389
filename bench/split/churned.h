/* One item of `churn`, in C++, CUDA and OpenCL C. */
#ifndef SPLIT_CHURNED_H
#define SPLIT_CHURNED_H

#ifdef __CUDACC__
#define CHURN_FUNCTION static __device__ inline
#else
#define CHURN_FUNCTION static inline
#endif

/* Marsaglia's xorshift. Each step needs the last, so one item cannot be shared among threads. */
CHURN_FUNCTION unsigned churned(unsigned state, int steps) {
    for (int step = 0; step < steps; ++step) {
        state ^= state << 13U;
        state ^= state >> 17U;
        state ^= state << 5U;
    }
    return state;
}

#endif
