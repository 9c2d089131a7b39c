__kernel void row_starts(__global const uint* row_of, __global uint* starts, const uint entries,
                         const uint rows) {
    // TODO
}
