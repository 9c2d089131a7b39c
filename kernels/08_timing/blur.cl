/// Blurs a line of whole numbers with the weights 1 2 1. The ends are replicated.
__kernel void blur(__global const int* in, __global int* out, uint count) {
    const uint i = get_global_id(0);
    if (i < count) {
        const int left = in[i == 0 ? i : i - 1];
        const int right = in[i == count - 1 ? i : i + 1];
        out[i] = (left + 2 * in[i] + right + 2) / 4;
    }
}
