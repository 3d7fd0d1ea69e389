// The variants' own code, which the baselines call without Tutti.
#pragma once

#include <atomic>

struct CUstream_st;

void touch_cpu(int n, double* x);
void launch_touch(CUstream_st* stream, double* x);
void work_cpu(int passes, int n, double* x);
void work_openmp(int passes, int n, double* x);

/// The most threads that work_openmp has had since this was last cleared.
inline std::atomic<int> largest_team;
