#ifndef GROUP
#define GROUP 256  // Work-items in a group, and keys in a tile.
#endif

/// Each group counts how many keys of its tile have each of the 16 digits. `counts` has a row for
/// each digit, and a column for each tile.
__kernel void count_digits(__global const uint* keys, const uint count, const uint shift,
                           __global uint* counts) {
    __local uint bins[16];
    const uint id = get_local_id(0);
    const uint i = get_global_id(0);

    // These are loops because a small device may have fewer than 16 work-items in a group.
    for (uint digit = id; digit < 16; digit += GROUP) {
        bins[digit] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (i < count) {
        atomic_inc(&bins[(keys[i] >> shift) & 15]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint digit = id; digit < 16; digit += GROUP) {
        counts[digit * get_num_groups(0) + get_group_id(0)] = bins[digit];
    }
}
