__kernel void register_tile(__global const float* a, __global const float* b, __global float* c,
                            const uint m, const uint n, const uint k) {
    const uint col = 2 * get_global_id(0);
    const uint row = 2 * get_global_id(1);
    float sums[2][2] = {{0, 0}, {0, 0}};

    for (uint i = 0; i < k; ++i) {
        float from_a[2];
        float from_b[2];
        for (uint j = 0; j < 2; ++j) {
            from_a[j] = row + j < m ? a[(row + j) * k + i] : 0;
            from_b[j] = col + j < n ? b[i * n + col + j] : 0;
        }
        for (uint y = 0; y < 2; ++y) {
            for (uint x = 0; x < 2; ++x) {
                sums[y][x] += from_a[y] * from_b[x];
            }
        }
    }

    for (uint y = 0; y < 2 && row + y < m; ++y) {
        for (uint x = 0; x < 2 && col + x < n; ++x) {
            c[(row + y) * n + col + x] = sums[y][x];
        }
    }
}
