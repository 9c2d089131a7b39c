__kernel void last_one_writes(__global const uchar* counts, __global uint* tallies,
                              __global uint* sums, const uint rows, const uint cols) {
    // Dimension 0 is the column, and dimension 1 the row.
}
