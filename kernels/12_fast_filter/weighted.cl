// [begin weigh]
/// One row of a filter. Its weights are known to the compiler, so a 0 or a 1 costs nothing.
short16 weigh(Strip strip, short3 weights) {
    return weights.x * strip.left + weights.y * strip.centre + weights.z * strip.right;
}
// [end weigh]

/// Rung 4 for any 3 x 3 filter whose sums fit a `short`. The build options `ABOVE`, `HERE` and
/// `BELOW` give three weights each, and `DIVISOR` what their sum is divided by.
__kernel void weighted(__global const uchar* restrict input, __global uchar* restrict output,
                       int width, int height, int pitch) {
    const int x = get_global_id(0) * 16;
    const int top = get_global_id(1) * ROWS;
    if (x >= width) {
        return;
    }
    Strip above = load_strip(row_at(input, top - 1, height, pitch), x, width);
    Strip here = load_strip(row_at(input, top, height, pitch), x, width);
#pragma unroll
    for (int i = 0; i < ROWS; ++i) {
        const int y = top + i;
        const Strip below = load_strip(row_at(input, y + 1, height, pitch), x, width);
        const short16 sums = weigh(above, (short3)(ABOVE)) + weigh(here, (short3)(HERE)) +
                             weigh(below, (short3)(BELOW)) + (short)(DIVISOR / 2);
        if (y < height) {
            *(__global uchar16*)(output + y * pitch + x) =
                convert_uchar16_sat(sums / (short)DIVISOR);
        }
        above = here;
        here = below;
    }
}
