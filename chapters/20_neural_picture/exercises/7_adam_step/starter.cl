__kernel void adam_step(__global float* weights, __global const float* gradients,
                        __global float* means, __global float* squares, const uint count,
                        const float rate) {
    const uint i = get_global_id(0);
    if (i < count) {
        weights[i] -= rate * gradients[i];  // Plain gradient descent. Make it Adam.
    }
}
