// Needs: pad.cl, patch.cl, quads.cl, warp_layout.cl

/// Rung 7: two pairs of tiles. The next pair travels from global memory while the group computes
/// with the current one, and one barrier a step is enough.
__kernel FIXED_GROUP void multiply(uint m, uint n, uint k, __global const float4* restrict a,
                                   __global const float4* restrict b, __global float* restrict c) {
    __local Tiles tiles[2];
    const Place place = place_in_warp();
    const uint steps = k / TILE_DEPTH;
    float sums[PATCH_ROWS][PATCH_COLS] = {{0.0f}};

    // [begin loop]
    Share share = fetch(m, n, k, a, b, 0);
    for (uint step = 0; step < steps; ++step) {
        stash(&tiles[step % 2], &share);
        // The last step fetches its own tiles again, which is cheaper than a branch.
        share = fetch(m, n, k, a, b, min(step + 1, steps - 1));
        barrier(CLK_LOCAL_MEM_FENCE);
        add_tiles(sums, &tiles[step % 2], place);
    }
    // [end loop]
    write_patch(m, n, c, sums, place);
}
