__kernel void backwards(__global const int* in, __global int* out, const uint count) {
    const size_t i = get_global_id(0);
    out[i] = in[count - i];
}
