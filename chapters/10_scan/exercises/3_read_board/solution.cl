#define NOTHING 0  // The tile's group has published no sum yet.
#define TOTAL 1    // The sum is that of the tile's own four values.
#define PREFIX 2   // The sum is that of this tile and all those before it.

__kernel void read_board(__global const uint* values, __global const uint* kinds,
                         __global const uint* sums, __global uint* offsets, const uint tiles) {
    const uint tile = get_global_id(0);
    if (tile >= tiles) {
        return;
    }
    uint offset = 0;
    uint kind = NOTHING;
    for (uint end = tile; end > 0 && kind != PREFIX; --end) {
        const uint i = end - 1;
        kind = kinds[i];
        if (kind == NOTHING) {
            const uint4 four = vload4(i, values);
            offset += four.x + four.y + four.z + four.w;
        } else {
            offset += sums[i];
        }
    }
    offsets[tile] = offset;
}
