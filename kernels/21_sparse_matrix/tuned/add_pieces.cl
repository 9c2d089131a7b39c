/// Adds up the pieces of each long row, with one work-group of GROUP work-items for each such row.
/// A long row is its number, its first piece and the end of its pieces.
__kernel void add_pieces(__global const uint4* long_rows, __global const float* piece_sums,
                         __global float* y) {
    __local float sums[GROUP];
    const uint id = get_local_id(0);
    const uint4 long_row = long_rows[get_group_id(0)];
    float sum = 0;
    for (uint piece = long_row.y + id; piece < long_row.z; piece += GROUP) {
        sum += piece_sums[piece];
    }

    sums[id] = sum;
    for (uint stride = GROUP / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < stride) {
            sums[id] += sums[id + stride];
        }
    }
    if (id == 0) {
        y[long_row.x] = sums[0];
    }
}
