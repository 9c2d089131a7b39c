/// Moves each of three arrays into the place of the next. It writes only what it has just read.
__kernel void rotate4(__global float4* a, __global float4* b, __global float4* c, uint vectors) {
    const size_t i = get_global_id(0);
    if (i < vectors) {
        const float4 last = c[i];
        c[i] = b[i];
        b[i] = a[i];
        a[i] = last;
    }
}
