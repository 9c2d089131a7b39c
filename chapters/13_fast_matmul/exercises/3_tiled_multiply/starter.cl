#define TILE 16  // The checker launches groups of TILE by TILE, with the column in dimension 0.

__kernel void tiled_multiply(__global const float* a, __global const float* b, __global float* c,
                             const uint m, const uint n, const uint k) {
    // TODO
}
