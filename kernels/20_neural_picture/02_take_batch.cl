/// Copies `rows` rows of `waves` to `batch` as floats, starting at row `first`. After the last
/// pixel's row it goes on with row 0. A row has `quads` times four values.
__kernel void take_batch(__global const half* waves, __global float* batch, const uint first,
                         const uint pixels, const uint rows, const uint quads) {
    const uint i = get_global_id(0);
    if (i >= rows * quads) {
        return;
    }
    const uint pixel = (first + i / quads) % pixels;
    vstore4(vload_half4(pixel * quads + i % quads, waves), i, batch);
}
