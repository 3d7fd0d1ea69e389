// All that a quick probe runs. It waits for this module to be compiled, so each kernel is here at one width
// only.

KERNEL empty(void) {}

KERNEL fill(GLOBAL uint* words) {
    words[ITEM] = SCRAMBLED(ITEM);
}

// A width must be expanded before it is pasted into a name.
#define AT_WIDTH(width, define, a, b, c) define(width, a, b, c)

AT_WIDTH(STREAM_WIDTH, TRIAD_KERNEL, uint, triad, 0)
AT_WIDTH(STREAM_WIDTH, READ_KERNEL, uint, read, 16)
AT_WIDTH(FLOAT_WIDTH, CHEAP, float, float_mad, MAD_STEP)
#if HAS_DOUBLE
AT_WIDTH(DOUBLE_WIDTH, CHEAP, double, double_mad, MAD_STEP)
#endif
