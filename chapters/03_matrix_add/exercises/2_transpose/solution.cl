__kernel void transpose(__global const int* in, __global int* out, const uint rows,
                        const uint cols) {
    const size_t col = get_global_id(0);
    const size_t row = get_global_id(1);
    if (row < rows && col < cols) {
        out[col * rows + row] = in[row * cols + col];
    }
}
