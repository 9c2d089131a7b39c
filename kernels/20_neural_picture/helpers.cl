/// Starts the backward pass: the blame of a painted colour is its error, over the number of rows.
/// `colours` has the rows of the table of waves, and is read in the same order.
__kernel void colour_blame(__global const float4* painted, __global const float4* colours,
                           __global float4* blame, const uint first, const uint pixels,
                           const uint rows) {
    const uint row = get_global_id(0);
    if (row < rows) {
        blame[row] = (painted[row] - colours[(first + row) % pixels]) / (float)rows;
    }
}

/// Transposes a layer's weights, without the biases. They are too few to be worth a tile.
__kernel void transpose_weights(__global const float* weights, __global float* transposed,
                                const uint inputs, const uint outputs) {
    const uint i = get_global_id(0);
    if (i < inputs * outputs) {
        transposed[i] = weights[i % inputs * outputs + i / inputs];
    }
}
