/// Reads three arrays, and writes the index at which their sum is negative. There is at most one.
__kernel void search4(__global const float4* a, __global const float4* b, __global const float4* c,
                      uint vectors, __global uint* place) {
    const size_t i = get_global_id(0);
    if (i < vectors && any(a[i] + b[i] + c[i] < 0.0f)) {
        *place = i;
    }
}
