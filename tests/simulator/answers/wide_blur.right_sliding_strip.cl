// One launch and no scratch buffer. A group slides sums down all the columns for 8 rows, into local
// memory, and then adds them along the rows.
#define ROWS 8

__kernel void strip(__global const uchar* in, __global uchar* out, int width, int height, int radius) {
    __local int sums[ROWS][100];
    const int top = get_group_id(1) * ROWS, rows = min(ROWS, height - top);
    const int side = 2 * radius + 1;
    for (int x = get_local_id(0); x < width; x += 32) {
        int sum = 0;
        for (int y = top - radius - 1; y < top + radius; ++y) sum += in[clamp(y, 0, height - 1) * width + x];
        for (int y = top; y < top + rows; ++y) {
            sum += in[min(y + radius, height - 1) * width + x] - in[max(y - radius - 1, 0) * width + x];
            sums[y - top][x] = sum;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int row = 0; row < rows; ++row) {
        for (int x = get_local_id(0); x < width; x += 32) {
            int sum = 0;
            for (int col = x - radius; col <= x + radius; ++col) sum += sums[row][clamp(col, 0, width - 1)];
            out[(top + row) * width + x] = sum / (side * side);
        }
    }
}

void plan(__global const uchar* in, __global uchar* out, int width, int height, int radius) {
    launch(strip, range(32, (height + ROWS - 1) / ROWS), range(32, 1), in, out, width, height, radius);
}
