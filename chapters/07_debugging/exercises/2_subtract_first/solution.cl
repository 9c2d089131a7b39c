__kernel void subtract_first(__global const int* in, __global int* out, const uint count) {
    __local int first;
    const size_t i = get_global_id(0);
    if (get_local_id(0) == 0) {
        first = in[i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < count) {
        out[i] = in[i] - first;
    }
}
