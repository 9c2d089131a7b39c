// For GPUs: digits of BITS bits, and PER_ITEM keys for each work-item. PER_ITEM is odd, so that
// work-items that each read their own part of a tile use different banks.
#define DIGITS (1 << BITS)
#define TILE (GROUP * PER_ITEM)

/// Each group counts the digits of one tile, as in count_digits.
__kernel void count_wide(__global const uint* keys, const uint count, const uint shift,
                         __global uint* counts) {
    __local uint bins[DIGITS];
    const uint id = get_local_id(0);
    const uint first = get_group_id(0) * TILE + id;

    uint mine[PER_ITEM];  // Loaded before the barrier, so that all the loads overlap.
#pragma unroll
    for (uint k = 0; k < PER_ITEM; ++k) {
        mine[k] = first + k * GROUP < count ? keys[first + k * GROUP] : 0;
    }
    for (uint digit = id; digit < DIGITS; digit += GROUP) {
        bins[digit] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
    for (uint k = 0; k < PER_ITEM; ++k) {
        if (first + k * GROUP < count) {
            atomic_inc(&bins[(mine[k] >> shift) % DIGITS]);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint digit = id; digit < DIGITS; digit += GROUP) {
        counts[digit * get_num_groups(0) + get_group_id(0)] = bins[digit];
    }
}

/// Replaces the 16 * GROUP numbers of `table` by their exclusive prefix sums. Each work-item takes
/// 16 in a row. `sums` has two halves that take turns, so a step needs only one barrier.
void scan_table(__local ushort16* table, __local uint* sums) {
    const uint id = get_local_id(0);
    const ushort16 mine = table[id];
    ushort16 within = mine;
    within += (ushort16)((ushort)0, within.s012, within.s3456, within.s789abcde);
    within += (ushort16)((ushort2)0, within.s01, within.s2345, within.s6789abcd);
    within += (ushort16)((ushort4)0, within.s0123, within.s456789ab);
    within += (ushort16)((ushort8)0, within.lo);

    uint sum = within.sf;
    uint side = 0;
#pragma unroll
    for (uint reach = 1; reach < GROUP; reach *= 2) {
        sums[side + id] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        sum += id >= reach ? sums[side + id - reach] : 0;
        side = GROUP - side;
    }
    table[id] = (ushort)(sum - within.sf) + within - mine;
}

/// Sorts a tile in local memory by the four bits from `shift` up.
void sort_by_four_bits(__local uint* keys, __local uint* values, const uint shift,
                       __local ushort16* table, __local uint* sums) {
    // [begin tile]
    // Row d of the table counts digit d, and each work-item has a column to itself.
    __local ushort* column = (__local ushort*)table + get_local_id(0);
    const uint first = get_local_id(0) * PER_ITEM;
    uint my_keys[PER_ITEM];
    uint my_values[PER_ITEM];
    uint ranks[PER_ITEM];
#pragma unroll
    for (uint digit = 0; digit < 16; ++digit) {
        column[digit * GROUP] = 0;
    }
#pragma unroll
    for (uint k = 0; k < PER_ITEM; ++k) {
        my_keys[k] = keys[first + k];
        my_values[k] = WITH_VALUES ? values[first + k] : 0;
        ranks[k] = column[((my_keys[k] >> shift) & 15) * GROUP]++;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    scan_table(table, sums);
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
    for (uint k = 0; k < PER_ITEM; ++k) {
        const uint place = column[((my_keys[k] >> shift) & 15) * GROUP] + ranks[k];
        keys[place] = my_keys[k];
        if (WITH_VALUES) {
            values[place] = my_values[k];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    // [end tile]
}

/// sort_tiles and scatter_runs in one kernel, so the sorted tile never leaves local memory.
/// It goes by the macro WITH_VALUES, since keys alone then need half of the local memory.
__kernel void scatter_wide(__global const uint* keys, __global const uint* values,
                           const uint unused, const uint count, const uint shift,
                           __global const uint* offsets, __global uint* new_keys,
                           __global uint* new_values) {
    __local uint tile_keys[TILE];
    __local uint tile_values[WITH_VALUES ? TILE : 1];
    __local ushort16 table[GROUP];
    __local uint sums[2 * GROUP];
    __local uint moves[DIGITS];  // From a key's place in the tile to its place in `new_keys`.
    const uint id = get_local_id(0);
    const uint start = get_group_id(0) * TILE;
    const uint length = min(count - start, (uint)TILE);

#pragma unroll
    for (uint k = 0; k < PER_ITEM; ++k) {
        const uint i = k * GROUP + id;
        tile_keys[i] = i < length ? keys[start + i] : UINT_MAX;
        if (WITH_VALUES) {
            tile_values[i] = i < length ? values[start + i] : 0;
        }
    }
    for (uint digit = id; digit < DIGITS; digit += GROUP) {
        moves[digit] = offsets[digit * get_num_groups(0) + get_group_id(0)];
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint bit = 0; bit < BITS; bit += 4) {
        sort_by_four_bits(tile_keys, tile_values, shift + bit, table, sums);
    }

    uint mine[PER_ITEM];
#pragma unroll
    for (uint k = 0; k < PER_ITEM; ++k) {
        const uint i = k * GROUP + id;
        mine[k] = tile_keys[i];
        const uint digit = (mine[k] >> shift) % DIGITS;
        if (i > 0 && (tile_keys[i - 1] >> shift) % DIGITS != digit) {
            moves[digit] -= i;  // This digit's run starts here.
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll
    for (uint k = 0; k < PER_ITEM; ++k) {
        const uint i = k * GROUP + id;
        const uint place = i + moves[(mine[k] >> shift) % DIGITS];
        if (i < length && place < count) {
            new_keys[place] = mine[k];
            if (WITH_VALUES) {
                new_values[place] = tile_values[i];
            }
        }
    }
}
