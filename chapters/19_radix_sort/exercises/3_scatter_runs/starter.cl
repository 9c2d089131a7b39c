#ifndef GROUP
#define GROUP 256  // Work-items in a group, and keys in a tile.
#endif

__kernel void scatter_runs(__global const uint* keys, __global const uint* values,
                           const uint with_values, const uint count, const uint shift,
                           __global const uint* offsets, __global uint* new_keys,
                           __global uint* new_values) {
    // TODO
}
