__kernel void brightest(__global const uchar* input, __global uchar* output, const int width,
                        const int height) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= width || y >= height) {
        return;
    }
    uchar largest = 0;
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) {
            const int row = clamp(y + dy, 0, height - 1);
            const int col = clamp(x + dx, 0, width - 1);
            largest = max(largest, input[row * width + col]);
        }
    }
    output[y * width + x] = largest;
}
