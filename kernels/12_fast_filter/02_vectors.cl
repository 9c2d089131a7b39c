/// Rung 2: one strip of 16 pixels for each work-item.
__kernel void vectors(__global const uchar* input, __global uchar* output, int width, int height,
                      int pitch) {
    const int x = get_global_id(0) * 16;
    const int y = get_global_id(1);
    if (x >= width) {
        return;
    }
    short16 sums = 0;
    for (int dy = -1; dy <= 1; ++dy) {
        __global const uchar* row = row_at(input, y + dy, height, pitch);
        sums += row_sums(with_neighbours(vload16(0, row + x), row, x, width));
    }
    vstore16(mean(sums), 0, output + y * pitch + x);
}
