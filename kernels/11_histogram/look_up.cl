/// Replaces each byte by its entry in a table of 256.
__kernel void look_up(__global const uchar* bytes, const uint count, __global const uchar* table,
                      __global uchar* result) {
    const uint i = get_global_id(0);
    if (i < count) {
        result[i] = table[bytes[i]];
    }
}
