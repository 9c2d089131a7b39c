/// Moves each weight downhill by the Adam rule. `means` and `squares` are running averages of its
/// slope and of that slope squared, which last from step to step.
__kernel void adam_step(__global float* weights, __global const float* slopes,
                        __global float* means, __global float* squares, const uint count,
                        const float rate) {
    const uint i = get_global_id(0);
    if (i >= count) {
        return;
    }
    const float slope = slopes[i];
    const float mean = mix(means[i], slope, 0.1f);
    const float square = mix(squares[i], slope * slope, 0.01f);
    means[i] = mean;
    squares[i] = square;
    // The tiny number keeps a weight whose slope was always 0 from becoming 0 / 0, a NaN.
    weights[i] -= rate * mean / (sqrt(square) + 1e-8f);
}
