/// Updates each weight by the Adam rule. `means` and `squares` are running averages of the weight's
/// gradient and of that gradient squared. They are kept from one training step to the next.
__kernel void adam_step(__global float* weights, __global const float* gradients,
                        __global float* means, __global float* squares, const uint count,
                        const float rate) {
    const uint i = get_global_id(0);
    if (i >= count) {
        return;
    }
    const float gradient = gradients[i];
    const float mean = mix(means[i], gradient, 0.1f);
    const float square = mix(squares[i], gradient * gradient, 0.01f);
    means[i] = mean;
    squares[i] = square;
    // The tiny number keeps a weight whose gradient was always 0 from becoming 0 / 0, a NaN.
    weights[i] -= rate * mean / (sqrt(square) + 1e-8f);
}
