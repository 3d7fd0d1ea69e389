// The kernels that stream through global memory, at any vector width; streams.cpp checks them.

// The three arrays lie in one buffer, `length` vectors each.
#define TRIAD_KERNEL(width, type, name, unused)                                                       \
    KERNEL name##_x##width(GLOBAL type##_x##width* arrays, uint length, type factor) {                \
        arrays[ITEM] = arrays[ITEM + length] + (type##_x##width)(factor) * arrays[ITEM + 2 * length]; \
    }

// A group sums one contiguous piece, its items side by side. Each writes one word for all that it has read.
#define READ_KERNEL(width, type, name, read_count)                                                      \
    KERNEL name##_x##width(GLOBAL type* sums, GLOBAL const type##_x##width* vectors) {                  \
        GLOBAL const type##_x##width* mine = vectors + GROUP * GROUP_SIZE * read_count + ITEM_IN_GROUP; \
        union {                                                                                         \
            type##_x##width whole;                                                                      \
            type lanes[width];                                                                          \
        } sum;                                                                                          \
        sum.whole = mine[0];                                                                            \
        UNROLLED for (uint done = 1; done < read_count; ++done) {                                       \
            sum.whole = sum.whole + mine[done * GROUP_SIZE];                                            \
        }                                                                                               \
        type total = 0;                                                                                 \
        UNROLLED for (int lane = 0; lane < width; ++lane) {                                             \
            total += sum.lanes[lane];                                                                   \
        }                                                                                               \
        sums[ITEM] = total;                                                                             \
    }
