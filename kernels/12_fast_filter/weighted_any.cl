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
    Strip above = load_strip(row_at(input, top - 1, height, pitch), x, width);
    Strip here = load_strip(row_at(input, top, height, pitch), x, width);
#pragma unroll
    for (int i = 0; i < ROWS; ++i) {
        const int y = top + i;
        const Strip below = load_strip(row_at(input, y + 1, height, pitch), x, width);
        const short16 sums = weigh_any(above, for_above) + weigh_any(here, for_here) +
                             weigh_any(below, for_below) + (short)(divisor / 2);
        if (y < height) {
            *(__global uchar16*)(output + y * pitch + x) = divide(sums, divisor, reciprocal);
        }
        above = here;
        here = below;
    }
}
