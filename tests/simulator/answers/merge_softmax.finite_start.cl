// Starts the search for the largest score at -1e9, but a score may be lower.
__kernel void merge_softmax(__global const float* largest, __global const float* totals,
                            __global const float* sums, __global float* out, const uint parts,
                            const uint head_size) {
    const uint d = get_global_id(0);
    if (d >= head_size) {
        return;
    }

    float top = -1e9f;
    for (uint part = 0; part < parts; ++part) {
        top = fmax(top, largest[part]);
    }
    float total = 0.0f;
    float sum = 0.0f;
    for (uint part = 0; part < parts; ++part) {
        total += totals[part] * exp(largest[part] - top);
        sum += sums[part * head_size + d] * exp(largest[part] - top);
    }
    out[d] = sum / total;
}
