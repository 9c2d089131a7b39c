/// Chapter 2's vector add, on floats: each work-item adds one pair.
__kernel void add(__global const float* a, __global const float* b, __global float* sum,
                  uint count) {
    const size_t i = get_global_id(0);
    if (i < count) {
        sum[i] = a[i] + b[i];
    }
}
