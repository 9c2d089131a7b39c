/// Rung 1: chapter 5's box filter, one pixel for each work-item, on rows `pitch` bytes apart.
__kernel void pixel(__global const uchar* input, __global uchar* output, int width, int height,
                    int pitch) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= width) {
        return;
    }
    int sum = 4;
    for (int dy = -1; dy <= 1; ++dy) {
        __global const uchar* row = input + clamp(y + dy, 0, height - 1) * pitch;
        sum += row[max(x - 1, 0)] + row[x] + row[min(x + 1, width - 1)];
    }
    output[y * pitch + x] = sum / 9;
}
