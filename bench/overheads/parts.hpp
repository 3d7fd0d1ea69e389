#pragma once

/// A quick run shows that a part works, and its figures mean nothing.
enum class Effort { quick, full };

void bench_calls(Effort effort);
void bench_openmp(Effort effort);
void bench_memory(Effort effort);
void bench_observing(Effort effort);
void bench_ode(Effort effort);
