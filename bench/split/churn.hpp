// A synthetic kernel whose items cost whatever they are told to.
#pragma once

/// Advances each seed by its number of steps of a random generator.
#pragma tutti interface in(steps[n], seeds[n])out(states[n]) tolerance(0)
#pragma tutti interface split(n) cost(steps[i])
#pragma tutti interface range(n : 64, 1 << 19) inputs(churn_inputs)
void churn(int n, const int* steps, const unsigned* seeds, unsigned* states);
