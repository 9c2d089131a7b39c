// Needs: key_order.cl, warp.cl
// How a group sorts a tile by one digit of eight bits, in local memory. There are as many
// work-items as digits, so work-item `d` does the bookkeeping for digit `d`.
#define DIGITS 256
#define TILE (GROUP * PER_ITEM)

/// A group's local memory.
typedef struct {
    uint keys[TILE];
    uint values[WITH_VALUES ? TILE : 1];
    uint bins[WARPS][DIGITS];  ///< Each warp's count of each digit, and later its next free place.
    uint warp_sums[WARPS];
    Exchange exchange;
} Tile;

uint digit_of(const uint key, const uint shift) {
#if USE_PTX
    uint digit;  // One instruction picks a byte.
    __asm__("prmt.b32 %0, %1, 0, %2;" : "=r"(digit) : "r"(key), "r"(0x4440 + shift / 8));
    return digit;
#else
    return (key >> shift) % DIGITS;
#endif
}

/// Where this work-item's keys start in the tile. They are 32 apart, so that each warp holds one
/// contiguous part of the tile.
uint my_first(void) {
    return get_local_id(0) / 32 * (32 * PER_ITEM) + get_local_id(0) % 32;
}

/// Loads this work-item's part of a tile of `length` elements. `padding` stands in past the end.
void load_mine(uint* mine, __global const uint* from, const uint length, const uint padding) {
    const uint first = my_first();
    if (length == TILE) {
#pragma unroll
        for (uint k = 0; k < PER_ITEM; ++k) {
            mine[k] = (from + first)[k * 32];
        }
    } else {
#pragma unroll
        for (uint k = 0; k < PER_ITEM; ++k) {
            mine[k] = first + k * 32 < length ? (from + first)[k * 32] : padding;
        }
    }
}

/// The same for keys, which it flips. The padding is the largest key, so it stays last.
void load_my_keys(uint* my_keys, __global const uint* from, const uint length) {
    load_mine(my_keys, from, length, UNFLIP(UINT_MAX));
#pragma unroll
    for (uint k = 0; k < PER_ITEM; ++k) {
        my_keys[k] = FLIP(my_keys[k]);
    }
}

/// The sum of `mine` over the work-items before this one. A barrier must stand between two calls.
uint group_exclusive_scan(const uint mine, __local Tile* tile) {
    const uint warp = get_local_id(0) / 32;
    uint sum = warp_inclusive_scan(mine, &tile->exchange);
    if (get_local_id(0) % 32 == 31) {
        tile->warp_sums[warp] = sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint other = 0; other < WARPS - 1; ++other) {
        sum += other < warp ? tile->warp_sums[other] : 0;
    }
    return sum - mine;
}

/// Counts each warp's digits. Work-item `d` gets the whole tile's count of digit `d`.
uint count_tile(const uint* my_keys, const uint shift, __local Tile* tile) {
    const uint id = get_local_id(0);
    __local uint* my_bins = tile->bins[id / 32];
#pragma unroll
    for (uint row = 0; row < DIGITS / 32; ++row) {
        my_bins[row * 32 + id % 32] = 0;
    }
    warp_barrier();
#pragma unroll
    for (uint k = 0; k < PER_ITEM; ++k) {
        atomic_inc(&my_bins[digit_of(my_keys[k], shift)]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    uint total = 0;
#pragma unroll
    for (uint warp = 0; warp < WARPS; ++warp) {
        total += tile->bins[warp][id];
    }
    return total;
}

/// After count_tile(), stores the keys and values in `tile`, in a stable order of their digits.
/// Work-item `d` says where the run of digit `d` starts. A barrier must follow.
void sort_tile(const uint* my_keys, const uint* my_values, const uint shift, uint run_start,
               __local Tile* tile) {
    const uint id = get_local_id(0);
#pragma unroll
    for (uint warp = 0; warp < WARPS; ++warp) {
        const uint length = tile->bins[warp][id];
        tile->bins[warp][id] = run_start;
        run_start += length;
    }
    clear_masks(&tile->exchange, 0);
    clear_masks(&tile->exchange, 1);
    barrier(CLK_LOCAL_MEM_FENCE);

    // [begin rank]
    __local uint* next_place = tile->bins[id / 32];
    const uint lower_lanes = (1u << (id % 32)) - 1;
    const uint higher_lanes = ~1u << (id % 32);
#pragma unroll
    for (uint k = 0; k < PER_ITEM; ++k) {
        const uint digit = digit_of(my_keys[k], shift);
        const uint lanes = lanes_with(digit, &tile->exchange, k % 2);
        const uint place = next_place[digit] + popcount(lanes & lower_lanes);
        warp_barrier();
        if ((lanes & higher_lanes) == 0) {
            next_place[digit] = place + 1;
        }
        clear_masks(&tile->exchange, k % 2);
        tile->keys[place] = my_keys[k];
#if WITH_VALUES
        tile->values[place] = my_values[k];
#endif
    }
    // [end rank]
}
