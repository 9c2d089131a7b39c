#ifndef GROUP
#define GROUP 16  // A work-group is GROUP x GROUP, and so is its tile.
#endif
#define SIDE (GROUP + 2)  // The tile with its halo.

/// One time step. Each group first copies its tile, and a halo of one cell, into local memory.
__kernel void heat_tile(__global const float* now, __global float* next, const int width,
                        const int height) {
    __local float cells[SIDE][SIDE];
    const int left = (int)get_group_id(0) * GROUP - 1;  // Where cells[0][0] is on the plate.
    const int top = (int)get_group_id(1) * GROUP - 1;

    for (int row = get_local_id(1); row < SIDE; row += GROUP) {
        for (int col = get_local_id(0); col < SIDE; col += GROUP) {
            const int x = clamp(left + col, 0, width - 1);
            const int y = clamp(top + row, 0, height - 1);
            cells[row][col] = now[y * width + x];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const int col = get_local_id(0) + 1;
    const int row = get_local_id(1) + 1;
    if (left + col < width && top + row < height) {
        const float across = cells[row][col - 1] + cells[row][col + 1];
        const float down = cells[row - 1][col] + cells[row + 1][col];
        next[(top + row) * width + left + col] = 0.5f * cells[row][col] + 0.125f * (across + down);
    }
}
