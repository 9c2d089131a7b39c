// [begin kernel]
/// How to read: by pixel number, with the border replicated, and with no blending of pixels.
__constant sampler_t replicate =
    CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

/// The weighted filter on image objects, for the four channels of a pixel at once.
__kernel void sampled(__read_only image2d_t input, __write_only image2d_t output,
                      __constant int* weights, const int divisor) {
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    if (at.x >= get_image_width(output) || at.y >= get_image_height(output)) {
        return;  // The sampler clamps reads, but nothing clamps writes.
    }

    int4 sum = 0;
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
            const uint4 pixel = read_imageui(input, replicate, at + (int2)(dx, dy));
            sum += weights[(dy + 1) * 3 + dx + 1] * convert_int4(pixel);
        }
    }
    const uchar4 result = convert_uchar4_sat((sum + divisor / 2) / divisor);
    write_imageui(output, at, convert_uint4(result));
}
// [end kernel]
