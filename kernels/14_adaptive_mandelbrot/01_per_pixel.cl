/// What to draw. The host's Scene has the same six 32-bit fields in the same order.
typedef struct {
    int width, height;
    int left, top, step;  // In fixed point: 1.0 is 2^FRACTION_BITS.
    int iterations;
} Scene;

// [begin count]
/// How many iterations of z = z * z + c keep z within 2 of the origin, for the c of pixel (x, y).
/// Integers give the same count on every device, which floats would not.
int escape_count(const Scene scene, const int x, const int y) {
    const int c_re = scene.left + x * scene.step;
    const int c_im = scene.top - y * scene.step;
    int re = 0;
    int im = 0;
    int count = 0;
    for (; count < scene.iterations; ++count) {
        const long re2 = (long)re * re;
        const long im2 = (long)im * im;
        if (re2 + im2 > 4L << (2 * FRACTION_BITS)) {
            break;
        }
        im = (int)(((long)re * im) >> (FRACTION_BITS - 1)) + c_im;
        re = (int)((re2 - im2) >> FRACTION_BITS) + c_re;
    }
    return count;
}
// [end count]

/// The plain way: one work-item for each pixel.
__kernel void per_pixel(const Scene scene, __global ushort* counts) {
    const size_t x = get_global_id(0);
    const size_t y = get_global_id(1);
    if (x < scene.width && y < scene.height) {
        counts[y * scene.width + x] = escape_count(scene, x, y);
    }
}
