/// Rung 4: each work-item walks down `ROWS` rows, and uses each row's sums three times.
__kernel void rolling(__global const uchar* restrict input, __global uchar* restrict output,
                      int width, int height, int pitch) {
    const int x = get_global_id(0) * 16;
    const int top = get_global_id(1) * ROWS;
    if (x >= width) {
        return;
    }
    short16 above = row_sums(load_strip(row_at(input, top - 1, height, pitch), x, width));
    short16 here = row_sums(load_strip(row_at(input, top, height, pitch), x, width));
#pragma unroll
    for (int i = 0; i < ROWS; ++i) {
        const int y = top + i;
        const short16 below = row_sums(load_strip(row_at(input, y + 1, height, pitch), x, width));
        if (y < height) {
            *(__global uchar16*)(output + y * pitch + x) = mean(above + here + below);
        }
        above = here;
        here = below;
    }
}
