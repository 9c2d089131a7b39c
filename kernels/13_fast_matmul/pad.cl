/// Copies a matrix into a larger one of `quads` float4s, `row_quads` to a row, and fills the rest
/// with zeros. Zeros add nothing to a product. Each work-item writes one quad.
__kernel void pad(uint rows, uint cols, __global const float* matrix, uint quads, uint row_quads,
                  __global float4* padded) {
    const uint quad = get_global_id(0);
    if (quad >= quads) {
        return;
    }
    const uint row = quad / row_quads;
    const uint col = quad % row_quads * 4;
    float values[4];
#pragma unroll
    for (uint i = 0; i < 4; ++i) {
        values[i] = row < rows && col + i < cols ? matrix[row * cols + col + i] : 0.0f;
    }
    padded[quad] = vload4(0, values);
}
