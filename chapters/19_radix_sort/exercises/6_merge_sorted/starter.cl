__kernel void merge_sorted(__global const uint* a, __global const uint* b, __global uint* merged,
                           const uint count) {
    // TODO
}
