#define ROWS 8  // The height of a column.

__kernel void slide_down(__global const uchar* input, __global uchar* output, const int width,
                         const int height) {
    const int x = get_global_id(0);
    const int top = get_global_id(1) * ROWS;
    if (x >= width || top >= height) {
        return;
    }
    int above = input[max(top - 1, 0) * width + x];
    int here = input[top * width + x];
    for (int y = top; y < min(top + ROWS, height); ++y) {
        const int below = input[min(y + 1, height - 1) * width + x];
        output[y * width + x] = (above + here + below + 1) / 3;
        above = here;
        here = below;
    }
}
