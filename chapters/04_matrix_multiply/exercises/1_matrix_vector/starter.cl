__kernel void matrix_vector(__global const int* matrix, __global const int* x, __global int* y,
                            const uint rows, const uint cols) {
    // TODO
}
