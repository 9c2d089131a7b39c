__kernel void row_starts(__global const uint* row_of, __global uint* starts, const uint entries,
                         const uint rows) {
    const uint row = get_global_id(0);
    if (row > rows) {
        return;
    }
    uint low = 0;
    uint high = entries;
    while (low < high) {
        const uint middle = low + (high - low) / 2;
        if (row_of[middle] < row) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    starts[row] = low;
}
