/// Starts the backward pass: the gradient of a painted colour is its error, divided by the number
/// of rows. `colours` holds the true colours, in the same order as the table of waves.
__kernel void colour_gradients(__global const float4* painted, __global const float4* colours,
                               __global float4* gradients, const uint first, const uint pixels,
                               const uint rows) {
    const uint row = get_global_id(0);
    if (row < rows) {
        gradients[row] = (painted[row] - colours[(first + row) % pixels]) / (float)rows;
    }
}
