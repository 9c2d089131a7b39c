__kernel void sixteen_wide(__global const uchar* a, __global const uchar* b, __global uchar* blend,
                           const uint count) {
    const size_t first = 16 * get_global_id(0);
    if (first + 16 <= count) {
        const ushort16 sum =
            convert_ushort16(vload16(0, a + first)) + convert_ushort16(vload16(0, b + first));
        vstore16(convert_uchar16((sum + (ushort)1) / (ushort)2), 0, blend + first);
        return;
    }
    for (size_t i = first; i < first + 16 && i < count; ++i) {
        blend[i] = (a[i] + b[i] + 1) / 2;
    }
}
