/// Vector add in which each work-item adds four pairs at once. `count` is in floats.
__kernel void add4(__global const float4* a, __global const float4* b, __global float4* sum,
                   uint count) {
    const size_t i = get_global_id(0);
    if (i < count / 4) {
        sum[i] = a[i] + b[i];
    } else if (i == count / 4) {
        // Up to three floats are left. A whole float4 here would run past the buffers' ends.
        for (size_t j = 4 * i; j < count; ++j) {
            ((__global float*)sum)[j] = ((__global float*)a)[j] + ((__global float*)b)[j];
        }
    }
}
