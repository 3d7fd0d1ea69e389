// Radix sort, four bits a pass. Each work-group has a run of tiles: it counts their digits, one group turns
// all counts into places, and each group deals its keys there. It first sorts a tile in local memory, so that
// neighbouring items write to neighbouring addresses.
#define GROUP 128
#define EACH 17  // odd, so that the items' runs of keys begin in different memory banks
#define TILE (GROUP * EACH)
#define DIGITS 16
#define COUNTERS (DIGITS * GROUP + GROUP)
#define LAST_KEY 0x7fffffffU
#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))

// Of the float's place in IEEE totalOrder.
uint digit_of(uint bits, uint shift) {
    return ((bits ^ (-(bits >> 31) | 0x80000000U)) >> shift) % DIGITS;
}

// Counters lie by digit and then by item, with gaps that spread them over the banks.
uint counter(uint digit, uint item) {
    const uint index = digit * GROUP + item;
    return index + index / DIGITS;
}

// The sum of the values of the items before this one.
uint sum_before(uint value, __local uint* sums) {
    const uint item = get_local_id(0);
    sums[item] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint sum = 0;
    for (uint other = item & ~15U; other < item; ++other) {
        sum += sums[other];
    }
    if (item % 16 == 15) {
        sums[GROUP + item / 16] = sum + value;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint run = 0; run < item / 16; ++run) {
        sum += sums[GROUP + run];
    }
    return sum;
}

// The padding sorts last, and stays there.
void load_tile(__global const uint* keys, uint count, __local uint* tile) {
    for (uint i = get_local_id(0); i < TILE; i += GROUP) {
        tile[i] = i < count ? keys[i] : LAST_KEY;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

// Stable. Afterwards the keys with digit d begin at counters[counter(d, 0)].
void sort_tile(uint shift, __local uint* tile, __local uint* counters, __local uint* sums) {
    const uint item = get_local_id(0);
    for (uint digit = 0; digit < DIGITS; ++digit) {
        counters[counter(digit, item)] = 0;
    }
    uint own[EACH];
    uint earlier[EACH];
#pragma unroll
    for (uint i = 0; i < EACH; ++i) {
        own[i] = tile[item * EACH + i];
        earlier[i] = counters[counter(digit_of(own[i], shift), item)]++;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    __local uint* run = counters + item * (DIGITS + 1);
    uint total = 0;
    for (uint i = 0; i < DIGITS; ++i) {
        total += run[i];
    }
    uint place = sum_before(total, sums);
    for (uint i = 0; i < DIGITS; ++i) {
        const uint count = run[i];
        run[i] = place;
        place += count;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint i = 0; i < EACH; ++i) {
        tile[counters[counter(digit_of(own[i], shift), item)] + earlier[i]] = own[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
}

KERNEL void sort_one_tile(uint n, __global const uint* keys, __global uint* sorted) {
    __local uint tile[TILE];
    __local uint counters[COUNTERS];
    __local uint sums[GROUP + GROUP / 16];
    load_tile(keys, n, tile);
    for (uint shift = 0; shift < 32; shift += 4) {
        sort_tile(shift, tile, counters, sums);
    }
    for (uint i = get_local_id(0); i < n; i += GROUP) {
        sorted[i] = tile[i];
    }
}

// A group has `share` keys. `counts` lies by digit and then by group.
KERNEL void sort_count(uint n, uint share, uint shift, __global const uint* keys, __global uint* counts) {
    __local uint counters[DIGITS][GROUP + 1];
    const uint item = get_local_id(0);
    for (uint digit = 0; digit < DIGITS; ++digit) {
        counters[digit][item] = 0;
    }
    const uint first = get_group_id(0) * share;
    const uint end = min(n, first + share);
#pragma unroll 4
    for (uint i = first + item; i < end; i += GROUP) {
        ++counters[digit_of(keys[i], shift)][item];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < DIGITS) {
        uint total = 0;
        for (uint other = 0; other < GROUP; ++other) {
            total += counters[item][other];
        }
        counts[item * get_num_groups(0) + get_group_id(0)] = total;
    }
}

// Replaces each count by the sum of those before it.
KERNEL void sort_place(uint groups, __global uint* counts) {
    __local uint sums[GROUP + GROUP / 16];
    const uint each = (groups * DIGITS + GROUP - 1) / GROUP;
    const uint first = get_local_id(0) * each;
    const uint end = min(groups * DIGITS, first + each);
    uint total = 0;
    for (uint i = first; i < end; ++i) {
        total += counts[i];
    }
    uint place = sum_before(total, sums);
    for (uint i = first; i < end; ++i) {
        const uint count = counts[i];
        counts[i] = place;
        place += count;
    }
}

KERNEL void sort_deal(uint n, uint share, uint shift, __global const uint* keys, __global const uint* places,
                      __global uint* dealt) {
    __local uint tile[TILE];
    __local uint counters[COUNTERS];
    __local uint sums[GROUP + GROUP / 16];
    __local uint next[DIGITS];
    const uint item = get_local_id(0);
    if (item < DIGITS) {
        next[item] = places[item * get_num_groups(0) + get_group_id(0)];
    }
    const uint begin = get_group_id(0) * share;
    const uint end = min(n, begin + share);
    for (uint first = begin; first < end; first += TILE) {
        const uint count = min(end - first, (uint)TILE);
        load_tile(keys + first, count, tile);
        sort_tile(shift, tile, counters, sums);
        for (uint i = item; i < count; i += GROUP) {
            const uint digit = digit_of(tile[i], shift);
            dealt[next[digit] + i - counters[counter(digit, 0)]] = tile[i];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < DIGITS) {
            next[item] +=
                (item + 1 < DIGITS ? counters[counter(item + 1, 0)] : TILE) - counters[counter(item, 0)];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
