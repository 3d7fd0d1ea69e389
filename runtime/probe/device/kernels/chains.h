// The frame of every arithmetic kernel; chains.cpp repeats it on the host.
// An item keeps several independent chains of one operation going, enough to hide its latency. The starts,
// the operands and the number of rounds arrive at run time and every chain ends in the result, so nothing can
// be folded.

#define START_COUNT 64

// `step` gives a chain's new value from x, its neighbour's value `next`, and the operands a and b.
#define CHAIN_KERNEL(name, Lane, Value, chain_count, step_count, step)                                      \
    KERNEL name(GLOBAL Value* results, GLOBAL const Value* starts, Lane lane_a, Lane lane_b, uint rounds) { \
        const Value a = (Value)(lane_a);                                                                    \
        const Value b = (Value)(lane_b);                                                                    \
        Value chains[chain_count];                                                                          \
        UNROLLED for (int chain = 0; chain < (chain_count); ++chain) {                                      \
            chains[chain] = starts[(ITEM + chain) % START_COUNT];                                           \
        }                                                                                                   \
        ROLLED for (uint turn = 0; turn < rounds; ++turn) {                                                 \
            UNROLLED for (int done = 0; done < (step_count); ++done) {                                      \
                UNROLLED for (int chain = 0; chain < (chain_count); ++chain) {                              \
                    const Value x = chains[chain];                                                          \
                    const Value next = chains[(chain + 1) % (chain_count)];                                 \
                    (void)a, (void)b, (void)next;                                                           \
                    chains[chain] = step;                                                                   \
                }                                                                                           \
            }                                                                                               \
        }                                                                                                   \
        Value sum = chains[0];                                                                              \
        UNROLLED for (int chain = 1; chain < (chain_count); ++chain) {                                      \
            sum = sum + chains[chain];                                                                      \
        }                                                                                                   \
        results[ITEM] = sum;                                                                                \
    }

// A round must outweigh its loop. The widest vectors have fewer chains, so that they stay in registers.
#define CHEAP(width, type, name, step)                                                        \
    CHAIN_KERNEL(name##_x##width, type, type##_x##width, (sizeof(type) * width > 64 ? 4 : 8), \
                 (width > 4 ? 2 : 16 / width), step)

// Compilers fuse this where the hardware can, which PoCL does not do for mad(); and fma() may be emulated.
#define MAD_STEP (x * a + b)

// Each copy of a long function costs the compiler time.
#define COSTLY(width, type, name, step) \
    CHAIN_KERNEL(name##_x##width, type, type##_x##width, (width > 4 ? 2 : 4), 1, step)
