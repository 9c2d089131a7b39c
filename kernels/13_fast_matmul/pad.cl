/// Copies a matrix into a larger one of `vectors` float4s, `row_vectors` to a row, and fills the
/// rest with zeros. Zeros add nothing to a product. Each work-item writes one float4.
__kernel void pad(uint rows, uint cols, __global const float* matrix, uint vectors,
                  uint row_vectors, __global float4* padded) {
    const uint index = get_global_id(0);
    if (index >= vectors) {
        return;
    }
    const uint row = index / row_vectors;
    const uint col = index % row_vectors * 4;
    float values[4];
#pragma unroll
    for (uint i = 0; i < 4; ++i) {
        values[i] = row < rows && col + i < cols ? matrix[row * cols + col + i] : 0.0f;
    }
    padded[index] = vload4(0, values);
}
