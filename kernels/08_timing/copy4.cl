/// Copies `count` floats, which measures the memory's bandwidth.
__kernel void copy4(__global const float4* from, __global float4* to, uint count) {
    const size_t i = get_global_id(0);
    if (i < count / 4) {
        to[i] = from[i];
    } else if (i == count / 4) {
        for (size_t j = 4 * i; j < count; ++j) {
            ((__global float*)to)[j] = ((__global float*)from)[j];
        }
    }
}
