// Needs: pad.cl, patch.cl, quads.cl, single_buffer.cl, warp_layout.cl

/// Rung 6: rung 5 with the patches laid out to suit the way that a warp reads local memory.
__kernel FIXED_GROUP void multiply(uint m, uint n, uint k, __global const float4* restrict a,
                                   __global const float4* restrict b, __global float* restrict c) {
    __local Tiles tiles;
    multiply_in_steps(m, n, k, a, b, c, &tiles, place_in_warp());
}
