// Needs: pad.cl, patch.cl, quads.cl, single_buffer.cl

/// Rung 5: rung 4 with every load four floats wide, and no bounds check inside the loop.
__kernel FIXED_GROUP void multiply(uint m, uint n, uint k, __global const float4* restrict a,
                                   __global const float4* restrict b, __global float* restrict c) {
    __local Tiles tiles;
    const uint item = get_local_id(0);
    const Place place = {
        .row = item / ITEMS_ACROSS * (PATCH_ROWS / 4),
        .col = item % ITEMS_ACROSS * (PATCH_COLS / 4),
        .row_stride = 1,
        .col_stride = 1,
    };
    multiply_in_steps(m, n, k, a, b, c, &tiles, place);
}
