// Needs: pad.cl, patch.cl, quads.cl, warp_layout.cl

/// Rung 8: the factors are double-buffered too. Each depth's are read while the depth before is
/// being multiplied, even across the barrier, so the arithmetic never waits for local memory.
__kernel FIXED_GROUP void multiply(uint m, uint n, uint k, __global const float4* restrict a,
                                   __global const float4* restrict b, __global float* restrict c) {
    __local Tiles tiles[2];
    const Place place = place_in_warp();
    const uint steps = k / TILE_DEPTH;
    float sums[PATCH_ROWS][PATCH_COLS] = {{0.0f}};

    Share share = fetch(m, n, k, a, b, 0);
    stash(&tiles[0], &share);
    barrier(CLK_LOCAL_MEM_FENCE);
    Factors factors = read_factors(&tiles[0], place, 0);

    uint current = 0;
    share = fetch(m, n, k, a, b, min(1U, steps - 1));
    // [begin loop]
    for (uint next_step = 1; next_step <= steps; ++next_step) {
#pragma unroll
        for (int depth = 0; depth < TILE_DEPTH; ++depth) {
            if (depth == 1) {  // Early, so that the fetch has a whole step in which to arrive.
                stash(&tiles[current ^ 1], &share);
                share = fetch(m, n, k, a, b, min(next_step + 1, steps - 1));
            }
            if (depth == TILE_DEPTH - 1) {  // The last factors are in registers: change tiles.
                barrier(CLK_LOCAL_MEM_FENCE);
                current ^= 1;
            }
            const Factors next = read_factors(&tiles[current], place, (depth + 1) % TILE_DEPTH);
            add_products(sums, &factors);
            factors = next;
        }
    }
    // [end loop]
    write_patch(m, n, c, sums, place);
}
