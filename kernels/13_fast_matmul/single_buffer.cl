/// The loop of rungs 5 and 6: load a pair of tiles, wait, use them, wait.
void multiply_in_steps(uint m, uint n, uint k, __global const float4* a, __global const float4* b,
                       __global float* c, __local Tiles* tiles, Place place) {
    float sums[PATCH_ROWS][PATCH_COLS] = {{0.0f}};
    for (uint step = 0; step < k / TILE_DEPTH; ++step) {
        const Share share = fetch(m, n, k, a, b, step);
        stash(tiles, &share);
        barrier(CLK_LOCAL_MEM_FENCE);
        add_tiles(sums, tiles, place);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    write_patch(m, n, c, sums, place);
}
