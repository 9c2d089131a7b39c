/// Transposes a layer's weights, without the biases. There are so few weights that a tile in local
/// memory would save no time.
__kernel void transpose_weights(__global const float* weights, __global float* transposed,
                                const uint inputs, const uint outputs) {
    const uint i = get_global_id(0);
    if (i < inputs * outputs) {
        transposed[i] = weights[i % inputs * outputs + i / inputs];
    }
}
