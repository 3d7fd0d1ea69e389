// Divergent paths, barriers and atomics.

#define LARGEST_GROUP 1024

// The paths cost the same but differ in their constants, and each has its own loop, so that they stay apart.
#define PATH(number)                                                 \
    case number:                                                     \
        ROLLED for (uint turn = 0; turn < rounds; ++turn) {          \
            UNROLLED for (int done = 0; done < 8; ++done) {          \
                word = FOLDED(word) * (2654435761u + 2u * (number)); \
            }                                                        \
        }                                                            \
        break;
#define PATHS_4(first) PATH(first) PATH(first + 1) PATH(first + 2) PATH(first + 3)
#define PATHS_16(first) PATHS_4(first) PATHS_4(first + 4) PATHS_4(first + 8) PATHS_4(first + 12)

// Each `run` of neighbours takes one path.
KERNEL diverge(GLOBAL uint* results, uint run, uint path_count, uint rounds) {
    uint word = SCRAMBLED(ITEM);
    switch ((uint)ITEM / run % path_count) {
        PATHS_16(0)
        PATHS_16(16)
    }
    results[ITEM] = word;
}

// Items share the counters whose number has the bits of `mask`.
KERNEL count_global(GLOBAL uint* counters, uint mask, uint rounds) {
    for (uint turn = 0; turn < rounds; ++turn) {
        atomic_add(counters + (ITEM & mask), turn + 2);
    }
}

#if HAS_LOCAL_MEMORY
KERNEL count_local(GLOBAL uint* results, uint mask, uint rounds) {
    LOCAL uint counters[LARGEST_GROUP];
    counters[ITEM_IN_GROUP] = 0;
    BARRIER();
    for (uint turn = 0; turn < rounds; ++turn) {
        atomic_add(counters + (ITEM_IN_GROUP & mask), turn + 2);
    }
    BARRIER();
    results[ITEM] = counters[ITEM_IN_GROUP];
}

// Words go round the group, so that the result is wrong without the barrier. Two rings in turn need only one.
KERNEL pass_round(GLOBAL uint* results, uint rounds) {
    LOCAL uint rings[2][LARGEST_GROUP];
    const uint neighbour = (ITEM_IN_GROUP + 1) % GROUP_SIZE;
    uint word = SCRAMBLED(ITEM);
    for (uint turn = 0; turn < rounds; ++turn) {
        rings[turn % 2][ITEM_IN_GROUP] = word;
        BARRIER();
        word = rings[turn % 2][neighbour] + 1;
    }
    results[ITEM] = word;
}
#endif
