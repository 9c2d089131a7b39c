#define ACROSS 4
#define LAYERS 16

__kernel void row_times_matrix(__global const float* a, __global const float* b, __global float* c,
                               const uint n, const uint k) {
    const uint col = get_global_id(0);
    if (col < n && get_local_id(1) == 0) {
        float sum = 0.0f;
        for (uint depth = 0; depth < k; ++depth) {
            sum += a[depth] * b[depth * n + col];
        }
        c[col] = sum;
    }
}
