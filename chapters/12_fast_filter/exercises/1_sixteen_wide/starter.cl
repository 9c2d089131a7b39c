__kernel void sixteen_wide(__global const uchar* a, __global const uchar* b, __global uchar* blend,
                           const uint count) {
    const size_t first = 16 * get_global_id(0);
    for (size_t i = first; i < first + 16 && i < count; ++i) {
        blend[i] = (a[i] + b[i] + 1) / 2;
    }
}
