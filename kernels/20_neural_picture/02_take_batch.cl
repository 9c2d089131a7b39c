/// Copies `rows` rows of `waves` to `batch` as floats, starting at row `first`. After the last
/// pixel's row it continues with row 0. A row has 4 * cols4 values, and a work-item copies four.
__kernel void take_batch(__global const half* waves, __global float* batch, const uint first,
                         const uint pixels, const uint rows, const uint cols4) {
    const uint i = get_global_id(0);
    if (i >= rows * cols4) {
        return;
    }
    const uint pixel = (first + i / cols4) % pixels;
    vstore4(vload_half4(pixel * cols4 + i % cols4, waves), i, batch);
}
