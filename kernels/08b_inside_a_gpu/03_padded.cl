// Needs: through_tile.cl

// [begin kernel]
/// One spare word in each row of the tile puts the words of a column in different banks.
__kernel void padded(__global const int* in, __global int* out, uint width, uint height) {
    __local int tile[TILE * (TILE + 1)];
    through_tile(in, out, width, height, tile, TILE + 1);
}
// [end kernel]
