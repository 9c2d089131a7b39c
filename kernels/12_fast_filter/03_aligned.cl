/// Rung 3: rung 2, with a promise that every strip's address is a multiple of 16.
__kernel void aligned(__global const uchar* input, __global uchar* output, int width, int height,
                      int pitch) {
    const int x = get_global_id(0) * 16;
    const int y = get_global_id(1);
    if (x >= width) {
        return;
    }
    // [begin aligned]
    short16 sums = 0;
    for (int dy = -1; dy <= 1; ++dy) {
        sums += row_sums(load_strip(row_at(input, y + dy, height, pitch), x, width));
    }
    *(__global uchar16*)(output + y * pitch + x) = mean(sums);
    // [end aligned]
}
