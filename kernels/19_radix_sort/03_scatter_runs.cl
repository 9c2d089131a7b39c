/// Each group moves the keys of one tile, which is sorted by the digit, to their places in the
/// whole array. `offsets` says where each tile's run of each digit goes.
__kernel void scatter_runs(__global const uint* keys, __global const uint* values,
                           const uint with_values, const uint count, const uint shift,
                           __global const uint* offsets, __global uint* new_keys,
                           __global uint* new_values) {
    __local uint run_starts[16];
    const uint id = get_local_id(0);
    const uint i = get_global_id(0);
    const uint key = i < count ? keys[i] : 0;
    const uint digit = (key >> shift) & 15;

    if (i < count && (id == 0 || ((keys[i - 1] >> shift) & 15) != digit)) {
        run_starts[digit] = id;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (i < count) {
        const uint rank = id - run_starts[digit];
        const uint place = offsets[digit * get_num_groups(0) + get_group_id(0)] + rank;
        if (place < count) {  // Wrong counts then give a wrong answer instead of a crash.
            new_keys[place] = key;
            if (with_values) {
                new_values[place] = values[i];
            }
        }
    }
}
