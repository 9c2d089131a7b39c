// What dense_layer and pass_back do on the way, as passes of their own. Each takes `count` quads.

/// Adds the biases, which start at quad `first_bias` of `weights`, to every row.
__kernel void add_biases(__global float4* values, __global const float4* weights, const uint count,
                         const uint first_bias, const uint quads) {
    const uint i = get_global_id(0);
    if (i < count) {
        values[i] += weights[first_bias + i % quads];
    }
}

/// Replaces each negative value with 0.
__kernel void apply_relu(__global float4* values, const uint count) {
    const uint i = get_global_id(0);
    if (i < count) {
        values[i] = fmax(values[i], 0.0f);
    }
}

/// Takes the blame from each neuron that the ReLU switched off.
__kernel void clear_blame(__global float4* blame, __global const float4* values, const uint count) {
    const uint i = get_global_id(0);
    if (i < count) {
        blame[i] = select((float4)(0.0f), blame[i], values[i] > 0.0f);
    }
}
