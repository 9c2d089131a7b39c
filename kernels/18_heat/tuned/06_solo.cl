#define COLS (WIDE - 2 * STEPS)  // The tile without its halo. WIDE is a multiple of 8.
#define ROWS (TALL - 2 * STEPS)

/// STEPS time steps for a CPU. A group is one work-item, which computes a whole tile in float8s.
__kernel void heat_solo(__global const float* restrict now, __global float* restrict next,
                        const int width, const int height) {
    __local float cells[2][TALL * WIDE] __attribute__((aligned(32)));
    const int left = (int)get_group_id(0) * COLS - STEPS;
    const int top = (int)get_group_id(1) * ROWS - STEPS;

    for (int row = 0; row < TALL; ++row) {
        __global const float* line = now + mirror(min(top + row, height + STEPS), height) * width;
        for (int col = 0; col < WIDE; col += 8) {
            __local float* to = &cells[0][row * WIDE + col];
            if (left + col >= 0 && left + col + 8 <= width) {
                vstore8(vload8(0, line + left + col), 0, to);
                continue;
            }
            for (int i = 0; i < 8; ++i) {  // Cells beyond the halo change no result.
                to[i] = left + col + i < width + STEPS ? line[mirror(left + col + i, width)] : 0.0f;
            }
        }
    }

    // [begin steps]
    // The rows lie end to end, so a row's first cell gets a wrong left neighbour: the last cell of
    // the row above. That error moves one column in each time step, so it stays within the halo.
    for (int done = 1; done <= STEPS; ++done) {
        __local const float8* from = (__local const float8*)cells[1 - done % 2];
        __local float8* to = (__local float8*)cells[done % 2];
        for (int i = done * WIDE / 8; i < (TALL - done) * WIDE / 8; ++i) {
            const float8 here = from[i];
            const float8 lefts = (float8)(from[i - 1].s7, here.s012, here.s3456);
            const float8 rights = (float8)(here.s1234, here.s567, from[i + 1].s0);
            const float8 down = from[i - WIDE / 8] + from[i + WIDE / 8];
            to[i] = 0.5f * here + 0.125f * ((lefts + rights) + down);
        }
    }
    // [end steps]

    const int cols = min(COLS, width - left - STEPS);
    for (int row = STEPS; row < STEPS + ROWS && top + row < height; ++row) {
        __local const float* from = &cells[STEPS % 2][row * WIDE + STEPS];
        __global float* line = next + (top + row) * width + (left + STEPS);
        for (int col = 0; col < cols; ++col) {
            line[col] = from[col];
        }
    }
}
