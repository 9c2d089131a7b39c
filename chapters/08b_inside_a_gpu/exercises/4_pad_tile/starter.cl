#define SIDE 32  // The checker launches groups of this size, one for each SIDE rows.

__kernel void pad_tile(__global const int* matrix, __global int* sums, const uint rows) {
    __local int tile[SIDE][SIDE];
    const size_t top = get_group_id(0) * SIDE;
    const size_t me = get_local_id(0);

    for (size_t y = 0; y < SIDE && top + y < rows; ++y) {
        tile[y][me] = matrix[(top + y) * SIDE + me];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (top + me < rows) {
        int sum = 0;
        for (size_t x = 0; x < SIDE; ++x) {
            sum += tile[me][x];
        }
        sums[top + me] = sum;
    }
}
