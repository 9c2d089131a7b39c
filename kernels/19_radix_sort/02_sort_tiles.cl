#ifndef GROUP
#define GROUP 256  // Work-items in a group, and keys in a tile.
#endif

/// This work-item's place if those whose `bit` is 0 go first, and all otherwise keep their order.
/// Every work-item must call this.
uint split(const uint bit, __local uint* ones) {
    const uint id = get_local_id(0);
    ones[id] = bit;
    for (uint reach = 1; reach < GROUP; reach *= 2) {  // An inclusive scan.
        barrier(CLK_LOCAL_MEM_FENCE);
        const uint further_left = id >= reach ? ones[id - reach] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        ones[id] += further_left;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint ones_before = ones[id] - bit;
    const uint zeros_in_all = GROUP - ones[GROUP - 1];
    return bit == 0 ? id - ones_before : zeros_in_all + ones_before;
}

/// Each group sorts its own tile by one digit. Keys with equal digits keep their order.
__kernel void sort_tiles(__global const uint* keys, __global const uint* values,
                         const uint with_values, const uint count, const uint shift,
                         __global uint* new_keys, __global uint* new_values) {
    __local uint ones[GROUP];
    __local uint tile_keys[GROUP];
    __local uint tile_values[GROUP];
    const uint id = get_local_id(0);
    const uint i = get_global_id(0);

    // Past the end, a key of all ones stands in. It starts last, so it stays last.
    uint key = i < count ? keys[i] : UINT_MAX;
    uint value = i < count && with_values ? values[i] : 0;

    for (uint bit = 0; bit < 4; ++bit) {
        const uint place = split((key >> (shift + bit)) & 1, ones);
        tile_keys[place] = key;
        tile_values[place] = value;
        barrier(CLK_LOCAL_MEM_FENCE);
        key = tile_keys[id];
        value = tile_values[id];
    }

    if (i < count) {
        new_keys[i] = key;
        if (with_values) {
            new_values[i] = value;
        }
    }
}
