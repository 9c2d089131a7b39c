/// Adds 100 times the row's number to one element. The child's work-items call this.
void mark(__global int* values, const uint first, const int row) {
    values[first + get_global_id(0)] += 100 * row;
}

__kernel void ragged_rows(__global int* values, __global const uint* starts, __global int* status) {
    const int row = get_global_id(0);
    // TODO
}
