#ifndef GROUP
#define GROUP 16  // A work-group is GROUP x GROUP.
#endif
#define STEPS 4                  // Time steps in one launch.
#define TILE (2 * GROUP)         // A group writes TILE x TILE cells.
#define SIDE (TILE + 2 * STEPS)  // The tile with its halo.

// [begin mirror]
/// Reflects the index `i` into the range 0 to count - 1, as if there were a mirror at each end.
int mirror(int i, const int count) {
    while (i < 0 || i >= count) {  // A very small plate is reflected more than once.
        i = i < 0 ? -1 - i : 2 * count - 1 - i;
    }
    return i;
}
// [end mirror]

/// STEPS time steps in one launch. Each group takes them in local memory. After each time step,
/// one more ring of cells at the outside of its halo is out of date.
__kernel void heat_leap(__global const float* now, __global float* next, const int width,
                        const int height) {
    __local float cells[2][SIDE][SIDE];                    // Two copies, for ping-pong.
    const int left = (int)get_group_id(0) * TILE - STEPS;  // Where cells[0][0][0] is on the plate.
    const int top = (int)get_group_id(1) * TILE - STEPS;
    const int my_col = get_local_id(0);
    const int my_row = get_local_id(1);
    // A cell that is more than STEPS beyond the plate changes no result. On a thin plate, most are.
    const int rows = min(SIDE, height + STEPS - top);
    const int cols = min(SIDE, width + STEPS - left);

    for (int row = my_row; row < rows; row += GROUP) {
        for (int col = my_col; col < cols; col += GROUP) {
            const int x = mirror(left + col, width);
            const int y = mirror(top + row, height);
            cells[0][row][col] = now[y * width + x];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (int done = 1; done <= STEPS; ++done) {
        const int to = done % 2;
        const int from = 1 - to;
        for (int row = done + my_row; row < rows - done; row += GROUP) {
            for (int col = done + my_col; col < cols - done; col += GROUP) {
                const float across = cells[from][row][col - 1] + cells[from][row][col + 1];
                const float down = cells[from][row - 1][col] + cells[from][row + 1][col];
                cells[to][row][col] = 0.5f * cells[from][row][col] + 0.125f * (across + down);
            }
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    for (int row = STEPS + my_row; row < STEPS + TILE && top + row < height; row += GROUP) {
        for (int col = STEPS + my_col; col < STEPS + TILE && left + col < width; col += GROUP) {
            next[(top + row) * width + (left + col)] = cells[STEPS % 2][row][col];
        }
    }
}
