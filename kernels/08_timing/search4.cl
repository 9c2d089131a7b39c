/// Reads three arrays, and writes only the place where their sum is negative: one place at most.
__kernel void search4(__global const float4* a, __global const float4* b, __global const float4* c,
                      uint quads, __global uint* place) {
    const size_t i = get_global_id(0);
    if (i < quads && any(a[i] + b[i] + c[i] < 0.0f)) {
        *place = i;
    }
}
