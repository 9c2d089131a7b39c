#define ACROSS 4
#define LAYERS 16

__kernel void row_times_matrix(__global const float* a, __global const float* b, __global float* c,
                               const uint n, const uint k) {
    __local float layers[LAYERS][ACROSS];
    const uint col = get_global_id(0);
    const uint x = get_local_id(0);
    const uint y = get_local_id(1);
    float sum = 0.0f;
    for (uint depth = y; col < n && depth < k; depth += LAYERS) {
        sum += a[depth] * b[depth * n + col];
    }
    layers[y][x] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (col < n && y == 0) {
        for (uint layer = 1; layer < LAYERS; ++layer) {
            sum += layers[layer][x];
        }
        c[col] = sum;
    }
}
