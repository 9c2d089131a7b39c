/// A strip of 16 pixels, each beside its neighbours, widened so that sums of them fit.
typedef struct {
    short16 left;    ///< Each pixel's left neighbour.
    short16 centre;  ///< The pixels.
    short16 right;   ///< Each pixel's right neighbour.
} Strip;

/// The strip that starts at (x, y). Its address must be a multiple of 16.
Strip load_strip(__global const uchar* input, int x, int y, int width, int height, int pitch) {
    __global const uchar* row = input + clamp(y, 0, height - 1) * pitch;
    const uchar16 centre = *(__global const uchar16*)(row + x);
    const uchar before = row[max(x - 1, 0)];
    const uchar after = row[min(x + 16, width - 1)];
    const uchar16 left = (uchar16)(before, centre.s012, centre.s3456, centre.s789abcde);
    const uchar16 next = (uchar16)(centre.s12345678, centre.s9abc, centre.sdef, after);

    // A row can end in the middle of a strip. Its last pixel is its own right neighbour.
    const uchar16 position = (uchar16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const uchar16 right = select(next, centre, position == (uchar)min(width - 1 - x, 16));

    const Strip strip = {convert_short16(left), convert_short16(centre), convert_short16(right)};
    return strip;
}

/// One row of a filter. Its weights are not known to the compiler, so each costs a multiplication.
short16 weigh_any(Strip strip, short4 weights) {
    return weights.x * strip.left + weights.y * strip.centre + weights.z * strip.right;
}

/// `sums / divisor`, kept from 0 to 255. `reciprocal` is 2^23 / `divisor`, rounded up. That adds
/// less than 1 / 256 to the quotient of a `short`, which is too little to change its whole part.
uchar16 divide(short16 sums, short divisor, uint reciprocal) {
    const short16 kept = min(max(sums, (short16)0), (short16)min(255 * divisor, SHRT_MAX));
    return convert_uchar16(convert_uint16(kept) * reciprocal >> 23);
}

/// The kernel `weighted`, with the filter in its arguments, so that one build serves every filter.
/// Each `short4` holds the three weights of a row. `divisor` is from 1 to 255.
__kernel void weighted_any(__global const uchar* restrict input, __global uchar* restrict output,
                           int width, int height, int pitch, short4 for_above, short4 for_here,
                           short4 for_below, int divisor) {
    const int x = get_global_id(0) * 16;
    const int top = get_global_id(1) * ROWS;
    if (x >= width) {
        return;
    }
    const uint reciprocal = ((1 << 23) + divisor - 1) / divisor;
    Strip above = load_strip(input, x, top - 1, width, height, pitch);
    Strip here = load_strip(input, x, top, width, height, pitch);
#pragma unroll
    for (int i = 0; i < ROWS; ++i) {
        const int y = top + i;
        const Strip below = load_strip(input, x, y + 1, width, height, pitch);
        const short16 sums = weigh_any(above, for_above) + weigh_any(here, for_here) +
                             weigh_any(below, for_below) + (short)(divisor / 2);
        if (y < height) {
            *(__global uchar16*)(output + y * pitch + x) = divide(sums, divisor, reciprocal);
        }
        above = here;
        here = below;
    }
}
