/// Each work-item writes its key straight to its place, from a tile that is not sorted.
__kernel void scatter_direct(__global const uint* keys, __global const uint* values,
                             const uint with_values, const uint count, const uint shift,
                             __global const uint* offsets, __global uint* new_keys,
                             __global uint* new_values) {
    __local uint digits[GROUP];
    const uint id = get_local_id(0);
    const uint i = get_global_id(0);
    const uint key = i < count ? keys[i] : 0;
    const uint digit = (key >> shift) & 15;
    digits[id] = digit;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (i < count) {
        // [begin rank]
        uint place = offsets[digit * get_num_groups(0) + get_group_id(0)];
        for (uint earlier = 0; earlier < id; ++earlier) {
            place += digits[earlier] == digit;
        }
        // [end rank]
        if (place < count) {  // Wrong counts then give a wrong answer instead of a crash.
            new_keys[place] = key;
            if (with_values) {
                new_values[place] = values[i];
            }
        }
    }
}
