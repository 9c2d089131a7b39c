// Needs: key_order.cl, warp.cl, tile.cl

/// One group sorts an array that fits in a tile, in place. The keys stay in local and private
/// memory through all four passes.
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void sort_one_tile(
    __global uint* keys, __global uint* values, const uint count) {
    __local Tile tile;
    uint my_keys[PER_ITEM];
    uint my_values[PER_ITEM];
    load_my_keys(my_keys, keys, count);
#if WITH_VALUES
    load_mine(my_values, values, count, 0);
#endif

#pragma unroll 1
    for (uint shift = 0; shift < 32; shift += 8) {
        const uint run_length = count_tile(my_keys, shift, &tile);
        sort_tile(my_keys, my_values, shift, group_exclusive_scan(run_length, &tile), &tile);
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (uint k = 0; k < PER_ITEM; ++k) {
            my_keys[k] = tile.keys[my_first() + k * 32];
#if WITH_VALUES
            my_values[k] = tile.values[my_first() + k * 32];
#endif
        }
    }

    // Each work-item writes only the elements that it read.
#pragma unroll
    for (uint k = 0; k < PER_ITEM; ++k) {
        const uint i = my_first() + k * 32;
        if (i < count) {
            keys[i] = UNFLIP(my_keys[k]);
#if WITH_VALUES
            values[i] = my_values[k];
#endif
        }
    }
}
