#define TILE 32  // The checker launches groups of TILE by ROWS, one for each TILE by TILE of `in`.
#define ROWS 8

__kernel void tiled_transpose(__global const int* in, __global int* out, const uint rows,
                              const uint cols) {
    __local int tile[TILE][TILE + 1];  // The extra column avoids bank conflicts.
    const size_t left = get_group_id(0) * TILE;
    const size_t top = get_group_id(1) * TILE;
    const size_t x = get_local_id(0);

    for (size_t y = get_local_id(1); y < TILE; y += ROWS) {
        if (top + y < rows && left + x < cols) {
            tile[y][x] = in[(top + y) * cols + left + x];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (size_t y = get_local_id(1); y < TILE; y += ROWS) {
        if (left + y < cols && top + x < rows) {
            out[(left + y) * rows + top + x] = tile[x][y];
        }
    }
}
