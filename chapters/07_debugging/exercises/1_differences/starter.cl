__kernel void differences(__global const int* in, __global int* out, const uint count) {
    const size_t i = get_local_id(0);
    if (i < cuont) {
        out[i] = in[i + 1] - in[i];
    }
}
