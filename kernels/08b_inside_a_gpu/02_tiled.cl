/// A group of TILE x ROWS work-items transposes TILE x TILE elements through local memory.
__kernel void tiled(__global const int* restrict in, __global int* restrict out, uint width,
                    uint height) {
    __local int tile[TILE][TILE];
    const uint top = get_group_id(0) * TILE;  // So neighbouring groups write neighbouring memory.
    const uint left = get_group_id(1) * TILE;
    const uint lane = get_local_id(0);

#pragma unroll
    for (uint i = 0; i < TILE; i += ROWS) {
        const uint y = i + get_local_id(1);
        if (left + lane < width && top + y < height) {
            tile[y][lane] = in[(top + y) * width + left + lane];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
    for (uint i = 0; i < TILE; i += ROWS) {
        const uint x = i + get_local_id(1);
        if (left + x < width && top + lane < height) {
            out[(left + x) * height + top + lane] = tile[lane][x];
        }
    }
}
