__kernel void blur(__global const uchar* in, __global uchar* out, int width, int height,
                   int radius) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= width || y >= height) {
        return;
    }
    int sum = 0;
    for (int row = y - radius; row <= y + radius; ++row) {
        const int first = clamp(row, 0, height - 1) * width;
        for (int col = x - radius; col <= x + radius; ++col) {
            sum += in[first + clamp(col, 0, width - 1)];
        }
    }
    const int side = 2 * radius + 1;
    out[y * width + x] = sum / (side * side);
}

void plan(__global const uchar* in, __global uchar* out, int width, int height, int radius) {
    // The kernel, the range, the group size, and then the kernel's arguments.
    launch(blur, range(width, height), range(32, 8), in, out, width, height, radius);
}
