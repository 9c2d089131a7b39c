__kernel void write_pieces(__global const int* values, __global int* slots, const uint tiles,
                           const uint iterations, const uint per_item) {
    // Add up this work-item's one or two pieces.
}
