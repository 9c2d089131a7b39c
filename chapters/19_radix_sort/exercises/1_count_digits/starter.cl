#ifndef GROUP
#define GROUP 256  // Work-items in a group, and keys in a tile.
#endif

__kernel void count_digits(__global const uint* keys, const uint count, const uint shift,
                           __global uint* counts) {
    // TODO
}
