__kernel void scale_add(__global const int* x, __global const int* y, __global int* result,
                        const int factor, const uint count) {
    const size_t i = get_global_id(0);
    if (i < count) {
        result[i] = factor * x[i] + y[i];
    }
}
