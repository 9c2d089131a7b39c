__kernel void sum_rows(__global const uchar* in, __global int* sums, int width, int height,
                       int radius) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= width || y >= height) {
        return;
    }
    int sum = 0;
    for (int col = x - radius; col <= x + radius; ++col) {
        sum += in[y * width + clamp(col, 0, width - 1)];
    }
    sums[y * width + x] = sum;
}

__kernel void sum_columns(__global const int* sums, __global uchar* out, int width, int height,
                          int radius) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x >= width || y >= height) {
        return;
    }
    int sum = 0;
    for (int row = y - radius; row <= y + radius; ++row) {
        sum += sums[clamp(row, 0, height - 1) * width + x];
    }
    const int side = 2 * radius + 1;
    out[y * width + x] = sum / (side * side);
}

void plan(__global const uchar* in, __global uchar* out, int width, int height, int radius) {
    __global int* sums = create_buffer(width * height * sizeof(int));
    launch(sum_rows, range(width, height), range(32, 8), in, sums, width, height, radius);
    launch(sum_columns, range(width, height), range(32, 8), sums, out, width, height, radius);
}
