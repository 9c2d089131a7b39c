int shade(const int x, const int y) {
    return 10 * y + x;
}

/// Returns what enqueue_kernel does. Leave this as it is.
int enqueue_row(__global int* picture, const int width, const int y) {
    if (y % 3 == 2) {
        return CLK_ENQUEUE_FAILURE;
    }
    return enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(width), ^{
      const int x = get_global_id(0);
      picture[y * width + x] = shade(x, y);
    });
}

__kernel void never_refused(__global int* picture, __global uint* refused, const int width) {
    const int y = get_global_id(0);
    if (enqueue_row(picture, width, y) != CLK_SUCCESS) {
        atomic_inc(refused);
        for (int x = 0; x < width; ++x) {
            picture[y * width + x] = shade(x, y);
        }
    }
}
