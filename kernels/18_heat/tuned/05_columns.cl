#define TALL (ROWS + 2 * STEPS)  // A column with its halo.

/// STEPS time steps for a GPU. Each work-item keeps a column in registers, and copies it to local
/// memory for its two neighbours. The first and the last STEPS work-items of a group hold its halo.
__kernel void heat_columns(__global const float* restrict now, __global float* restrict next,
                           const int width, const int height) {
    __local float shown[TALL][GROUP];
    const int me = get_local_id(0);
    const int left = max(me - 1, 0);
    const int right = min(me + 1, GROUP - 1);
    const int x = (int)get_group_id(0) * (GROUP - 2 * STEPS) - STEPS + me;
    const int top = (int)get_group_id(1) * ROWS - STEPS;

    // A cell far beyond the plate changes no result, and mirror() would take long to find it.
    float column[TALL];
    __global const float* source = now + mirror(min(x, width + STEPS), width);
    if (top >= 0 && top + TALL <= height) {  // Without mirror()'s loop, the loads can overlap.
#pragma unroll
        for (int row = 0; row < TALL; ++row) {
            column[row] = source[(top + row) * width];
        }
    } else {
#pragma unroll
        for (int row = 0; row < TALL; ++row) {
            column[row] = source[mirror(min(top + row, height + STEPS), height) * width];
        }
    }

    // [begin steps]
#pragma unroll
    for (int done = 1; done <= STEPS; ++done) {
#pragma unroll
        for (int row = done; row < TALL - done; ++row) {
            shown[row][me] = column[row];
        }
        barrier(CLK_LOCAL_MEM_FENCE);  // All have written before any reads.
        float above = column[done - 1];
#pragma unroll
        for (int row = done; row < TALL - done; ++row) {
            const float across = shown[row][left] + shown[row][right];
            const float down = above + column[row + 1];
            above = column[row];  // The next row needs the value from before this step.
            column[row] = 0.5f * column[row] + 0.125f * (across + down);
        }
        barrier(CLK_LOCAL_MEM_FENCE);  // All have read before any writes again.
    }
    // [end steps]

    if (me >= STEPS && me < GROUP - STEPS && x < width) {
#pragma unroll
        for (int row = STEPS; row < STEPS + ROWS; ++row) {
            if (top + row < height) {
                next[(top + row) * width + x] = column[row];
            }
        }
    }
}
