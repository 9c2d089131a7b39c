#define NOTHING 0  // The tile's group has published no sum yet.
#define TOTAL 1    // The sum is that of the tile's own four values.
#define PREFIX 2   // The sum is that of this tile and all those before it.

__kernel void read_board(__global const uint* values, __global const uint* kinds,
                         __global const uint* sums, __global uint* offsets, const uint tiles) {
    // Look back from this work-item's tile.
}
