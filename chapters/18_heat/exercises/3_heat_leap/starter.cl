#ifndef GROUP
#define GROUP 16  // A work-group is GROUP x GROUP.
#endif
#define STEPS 4                  // Time steps in one launch.
#define TILE (2 * GROUP)         // A group writes TILE x TILE cells.
#define SIDE (TILE + 2 * STEPS)  // The tile with its halo.

/// Reflects the index `i` into the range 0 to count - 1, as if there were a mirror at each end.
int mirror(int i, const int count) {
    while (i < 0 || i >= count) {  // A very small plate is reflected more than once.
        i = i < 0 ? -1 - i : 2 * count - 1 - i;
    }
    return i;
}

__kernel void heat_leap(__global const float* now, __global float* next, const int width,
                        const int height) {
    __local float cells[2][SIDE][SIDE];                    // Two copies, for ping-pong.
    const int left = (int)get_group_id(0) * TILE - STEPS;  // Where cells[0][0][0] is on the plate.
    const int top = (int)get_group_id(1) * TILE - STEPS;
    const int my_col = get_local_id(0);
    const int my_row = get_local_id(1);

    // TODO: fill cells[0] from the plate.

    // TODO: take STEPS time steps, each from one copy to the other.

    // TODO: write the tile, without its halo, to `next`.
}
