// Every operation at every width.

// A compiler finds a closed form for repeating x + a or x * a on integers, but not once the chains are mixed.
FOR_EACH_WIDTH(CHEAP, uint, uint_add, (x + next))
FOR_EACH_WIDTH(CHEAP, uint, uint_multiply, (x * next))
FOR_EACH_WIDTH(CHEAP, uint, uint_mad, (x * a + next))
FOR_EACH_WIDTH(COSTLY, uint, uint_divide, (a / x))

// Adding b keeps the arguments away from 0 and 1, where a function may have a short cut.
#define PRECISE_KERNELS(type)                              \
    FOR_EACH_WIDTH(CHEAP, type, type##_add, (x + b))       \
    FOR_EACH_WIDTH(CHEAP, type, type##_multiply, (x * a))  \
    FOR_EACH_WIDTH(CHEAP, type, type##_mad, MAD_STEP)      \
    FOR_EACH_WIDTH(COSTLY, type, type##_divide, (b / x))   \
    FOR_EACH_WIDTH(COSTLY, type, type##_sqrt, sqrt(x + b)) \
    FOR_EACH_WIDTH(COSTLY, type, type##_sin, sin(x + b))   \
    FOR_EACH_WIDTH(COSTLY, type, type##_exp, exp(-x))      \
    FOR_EACH_WIDTH(COSTLY, type, type##_log, log(x + b))

PRECISE_KERNELS(float)
#if HAS_DOUBLE
PRECISE_KERNELS(double)
#endif

FOR_EACH_WIDTH(COSTLY, float, float_native_divide, native_divide(b, x))
FOR_EACH_WIDTH(COSTLY, float, float_native_sqrt, native_sqrt(x + b))
FOR_EACH_WIDTH(COSTLY, float, float_native_sin, native_sin(x + b))
FOR_EACH_WIDTH(COSTLY, float, float_native_exp, native_exp(-x))
FOR_EACH_WIDTH(COSTLY, float, float_native_log, native_log(x + b))
