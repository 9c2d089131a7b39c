#ifndef GROUP
#define GROUP 64
#endif

// A group is ACROSS work-items wide and DOWN tall. Eight floats side by side fill a sector.
#define ACROSS (GROUP < 8 ? GROUP : 8)
#define DOWN (GROUP / ACROSS)

/// Adds up each column of `matrix`. A group takes ACROSS columns. Each of the DOWN work-items of a
/// column adds up a part of its rows.
__kernel void column_sums(__global const float* matrix, __global float* sums, const uint rows,
                          const uint cols) {
    __local float parts[DOWN][ACROSS];
    const uint x = get_local_id(0) % ACROSS;
    const uint y = get_local_id(0) / ACROSS;
    const uint col = get_group_id(0) * ACROSS + x;

    float sum = 0.0f;
    if (col < cols) {
#pragma unroll 4
        for (uint row = y; row < rows; row += DOWN) {
            sum += matrix[row * cols + col];
        }
    }
    parts[y][x] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (y == 0 && col < cols) {
        for (uint part = 1; part < DOWN; ++part) {
            sum += parts[part][x];
        }
        sums[col] = sum;
    }
}
