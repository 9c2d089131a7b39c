// For a GPU. A group of 32 x WARPS work-items transposes a tile of HEIGHT x WIDTH elements.
//
// Where `rows` is no multiple of 8, most rows of `out` start in the middle of a sector. The host
// then defines SHIFT as 8, and else as 0. Each row of a tile's output moves back by up to 7
// elements, to the start of a sector, so the tile needs the SHIFT rows of `in` above it too.

/// Transposes a matrix through padded tiles, and stores whole sectors. The range has one dimension.
__kernel void gpu_tiles(__global const uint* restrict in, __global uint* restrict out, uint rows,
                        uint cols, uint tiles_down) {
    __local uint tile[SHIFT + HEIGHT][WIDTH + 1];
    // In the first tile `top` wraps around, and the rows above the matrix fail `top + y < rows`.
    const uint top = get_group_id(0) % tiles_down * HEIGHT - SHIFT;
    const uint left = get_group_id(0) / tiles_down * WIDTH;
    const uint lane = get_local_id(0) % 32, warp = get_local_id(0) / 32;

#pragma unroll
    for (uint i = 0; i < SHIFT + HEIGHT; i += WARPS) {
#pragma unroll
        for (uint j = 0; j < WIDTH; j += 32) {
            const uint y = i + warp, x = j + lane;
            if (top + y < rows && left + x < cols) {
                tile[y][x] = in[(top + y) * cols + left + x];
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint i = 0; i < WIDTH; i += WARPS) {
#pragma unroll
        for (uint j = 0; j < HEIGHT; j += 32) {
            const uint x = i + warp, row_start = (left + x) * rows;
            const uint y = SHIFT - row_start % 8 + j + lane;
            if (left + x < cols && top + y < rows) {
                out[row_start + top + y] = tile[y][x];
            }
        }
    }
}
