// What the rungs share. A strip is 16 pixels of one row, starting at a multiple of 16.

/// The start of row `y`, with the top and bottom rows replicated.
__global const uchar* row_at(__global const uchar* picture, int y, int height, int pitch) {
    return picture + clamp(y, 0, height - 1) * pitch;
}

// [begin strip]
/// A strip's pixels, each beside its neighbours, widened so that sums of them fit.
typedef struct {
    short16 left;    ///< Each pixel's left neighbour.
    short16 centre;  ///< The pixels.
    short16 right;   ///< Each pixel's right neighbour.
} Strip;

/// Completes `pixels`, loaded from `row + x`. Only the two outer neighbours need another load.
Strip with_neighbours(uchar16 pixels, __global const uchar* row, int x, int width) {
    const uchar before = row[max(x - 1, 0)];
    const uchar after = row[min(x + 16, width - 1)];
    const uchar16 left = (uchar16)(before, pixels.s012, pixels.s3456, pixels.s789abcde);
    const uchar16 next = (uchar16)(pixels.s12345678, pixels.s9abc, pixels.sdef, after);

    // A row can end in the middle of a strip. Its last pixel is its own right neighbour.
    const uchar16 position = (uchar16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const uchar16 right = select(next, pixels, position == (uchar)min(width - 1 - x, 16));

    const Strip strip = {convert_short16(left), convert_short16(pixels), convert_short16(right)};
    return strip;
}
// [end strip]

// [begin load]
/// The strip at `row + x`, whose address must be a multiple of 16.
Strip load_strip(__global const uchar* row, int x, int width) {
    return with_neighbours(*(__global const uchar16*)(row + x), row, x, width);
}
// [end load]

// [begin sums]
/// Each pixel plus its left and right neighbours.
short16 row_sums(Strip strip) {
    return strip.left + strip.centre + strip.right;
}

/// The rounded means of sums of nine pixels. Unsigned division is faster than signed.
uchar16 mean(short16 sums) {
    return convert_uchar16((as_ushort16(sums) + (ushort)4) / (ushort)9);
}
// [end sums]
