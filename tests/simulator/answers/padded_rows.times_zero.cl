// It multiplies the padding by 0, but infinity times 0 is a NaN.
__kernel void padded_rows(__global const int* columns, __global const float* values,
                          __global const float* x, __global float* y, const uint rows,
                          const uint width) {
    const uint r = get_global_id(0);
    if (r >= rows)
        return;
    float s = 0;
    for (uint k = 0; k < width; ++k) {
        int c = columns[k * rows + r];
        s += values[k * rows + r] * (c >= 0 ? x[c] : 0);
    }
    y[r] = s;
}
