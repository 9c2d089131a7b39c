// Needs: through_tile.cl

// [begin kernel]
/// Turns each square in local memory, so that both the loads and the stores go along rows.
__kernel void tiled(__global const int* in, __global int* out, uint width, uint height) {
    __local int tile[TILE * TILE];
    through_tile(in, out, width, height, tile, TILE);
}
// [end kernel]
