// The work that dense_layer and pass_back fuse into their products, as separate kernels.
// Each works on `count` float4s.

/// Adds the biases, which start at `weights[first_bias]`, to every row.
__kernel void add_biases(__global float4* values, __global const float4* weights, const uint count,
                         const uint first_bias, const uint cols4) {
    const uint i = get_global_id(0);
    if (i < count) {
        values[i] += weights[first_bias + i % cols4];
    }
}

/// Replaces each negative value with 0.
__kernel void apply_relu(__global float4* values, const uint count) {
    const uint i = get_global_id(0);
    if (i < count) {
        values[i] = fmax(values[i], 0.0f);
    }
}

/// Sets the gradient to 0 for each neuron that the ReLU switched off.
__kernel void relu_backward(__global float4* gradients, __global const float4* values,
                            const uint count) {
    const uint i = get_global_id(0);
    if (i < count) {
        gradients[i] = select((float4)(0.0f), gradients[i], values[i] > 0.0f);
    }
}
