/// Each work-item moves one element. `in` has `width` columns, and `out` has `height` columns.
__kernel void naive(__global const int* in, __global int* out, uint width, uint height) {
    const uint x = get_global_id(0);
    const uint y = get_global_id(1);
    if (x < width && y < height) {
        const int value = in[y * width + x];
        out[x * height + y] = value;
    }
}
