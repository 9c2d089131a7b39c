// [begin sums]
/// For the strip of 16 pixels that starts at (x, y): each pixel plus its left and right neighbours.
short16 row_sums(__global const uchar* input, int x, int y, int width, int height, int pitch) {
    __global const uchar* row = input + clamp(y, 0, height - 1) * pitch;
    const uchar16 centre = vload16(0, row + x);
    const uchar before = row[max(x - 1, 0)];
    const uchar after = row[min(x + 16, width - 1)];
    const uchar16 left = (uchar16)(before, centre.s012, centre.s3456, centre.s789abcde);
    const uchar16 next = (uchar16)(centre.s12345678, centre.s9abc, centre.sdef, after);

    // A row can end in the middle of a strip. Its last pixel is its own right neighbour.
    const uchar16 position = (uchar16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const uchar16 right = select(next, centre, position == (uchar)min(width - 1 - x, 16));
    return convert_short16(left) + convert_short16(centre) + convert_short16(right);
}
// [end sums]

// [begin kernel]
/// The rounded means of sums of nine pixels. Unsigned division is faster than signed.
uchar16 mean(short16 sums) {
    return convert_uchar16((as_ushort16(sums) + (ushort)4) / (ushort)9);
}

/// Rung 2: one strip of 16 pixels for each work-item.
__kernel void vectors(__global const uchar* input, __global uchar* output, int width, int height,
                      int pitch) {
    const int x = get_global_id(0) * 16;
    const int y = get_global_id(1);
    if (x >= width) {
        return;
    }
    short16 sums = 0;
    for (int dy = -1; dy <= 1; ++dy) {
        sums += row_sums(input, x, y + dy, width, height, pitch);
    }
    vstore16(mean(sums), 0, output + y * pitch + x);
}
// [end kernel]
