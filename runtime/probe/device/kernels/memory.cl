// Patterns of reading: over a buffer far beyond the caches, and over a small table in each kind of memory.

FOR_EACH_WIDTH(TRIAD_KERNEL, uint, triad, 0)
FOR_EACH_WIDTH(READ_KERNEL, uint, read, 16)

#define GATHER_KERNEL(name, place)                                           \
    KERNEL name(GLOBAL uint* sums, GLOBAL const uint* words, uint pattern) { \
        const uint first = GROUP * GROUP_SIZE * 16 + ITEM_IN_GROUP;          \
        uint sum = 0;                                                        \
        UNROLLED for (uint done = 0; done < 16; ++done) {                    \
            const uint number = first + done * (uint)GROUP_SIZE;             \
            sum += words[place];                                             \
        }                                                                    \
        sums[ITEM] = sum;                                                    \
    }

// `pattern` is the stride of the one, and the mask of the other.
GATHER_KERNEL(gather_strided, (number * pattern))
GATHER_KERNEL(gather_random, (SCRAMBLED(number) & pattern))

#define TABLE_SIDE 64
#define TABLE_WORDS (TABLE_SIDE * TABLE_SIDE)
#define ROWS_APART 4

// The host gives each item its first place, and so the pattern, which all keep as they move on together.
// Eight reads share one place, so that computing addresses is not what is timed.
#define SUM_OF_READS(word_below)                                                  \
    uint place = places[ITEM_IN_GROUP];                                           \
    uint sum = 0;                                                                 \
    for (uint turn = 0; turn < rounds; ++turn) {                                  \
        place = (place + 96) % (TABLE_WORDS / 2);                                 \
        UNROLLED for (uint rows = 0; rows < 8 * ROWS_APART; rows += ROWS_APART) { \
            sum += word_below;                                                    \
        }                                                                         \
    }                                                                             \
    sums[ITEM] = sum;

KERNEL look_up_global(GLOBAL uint* sums, GLOBAL const uint* places, GLOBAL const uint* table,
                      uint rounds){SUM_OF_READS((table + place)[rows * TABLE_SIDE])}

// CUDA has constant memory only as a variable, so the table is written out here for both.
#define WORDS_4(at) SCRAMBLED(at), SCRAMBLED(at + 1), SCRAMBLED(at + 2), SCRAMBLED(at + 3)
#define WORDS_16(at) WORDS_4(at), WORDS_4(at + 4), WORDS_4(at + 8), WORDS_4(at + 12)
#define WORDS_64(at) WORDS_16(at), WORDS_16(at + 16), WORDS_16(at + 32), WORDS_16(at + 48)
#define WORDS_256(at) WORDS_64(at), WORDS_64(at + 64), WORDS_64(at + 128), WORDS_64(at + 192)
#define WORDS_1024(at) WORDS_256(at), WORDS_256(at + 256), WORDS_256(at + 512), WORDS_256(at + 768)
CONSTANT uint constant_table[TABLE_WORDS] = {
    WORDS_1024(0),
    WORDS_1024(1024),
    WORDS_1024(2048),
    WORDS_1024(3072)
};

KERNEL look_up_constant(GLOBAL uint* sums, GLOBAL const uint* places,
                        uint rounds){SUM_OF_READS((constant_table + place)[rows * TABLE_SIDE])}
#if HAS_LOCAL_MEMORY
KERNEL look_up_local(GLOBAL uint* sums, GLOBAL const uint* places, GLOBAL const uint* table, uint rounds) {
    LOCAL uint copy[TABLE_WORDS];
    for (uint at = ITEM_IN_GROUP; at < TABLE_WORDS; at += GROUP_SIZE) {
        copy[at] = table[at];
    }
    BARRIER();
    SUM_OF_READS((copy + place)[rows * TABLE_SIDE])
}
#endif

#if HAS_IMAGES
KERNEL look_up_image(GLOBAL uint* sums, GLOBAL const uint* places, IMAGE table, uint rounds) {
    SUM_OF_READS(TEXEL(table, place % TABLE_SIDE, place / TABLE_SIDE + rows))
}
#endif
