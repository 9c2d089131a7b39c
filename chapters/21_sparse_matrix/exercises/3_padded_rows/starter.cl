__kernel void padded_rows(__global const int* columns, __global const float* values,
                          __global const float* x, __global float* y, const uint rows,
                          const uint width) {
    // TODO
}
