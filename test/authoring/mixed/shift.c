/* It knows neither the header nor its typedef. */
#ifndef STEP
#define STEP 1
#endif

#pragma tutti variant(shift) tune(STEP : 1, 2) when(n % STEP == 0)
void shift_unrolled(int n, float by, float* restrict x) {
    for (int i = 0; i < n; i += STEP) {
        for (int j = i; j < i + STEP; ++j) {
            x[j] += by;
        }
    }
}
