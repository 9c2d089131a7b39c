__kernel void merge_softmax(__global const float* largest, __global const float* totals,
                            __global const float* sums, __global float* out, const uint parts,
                            const uint head_size) {
    const uint d = get_global_id(0);
    if (d >= head_size) {
        return;
    }

    float overall_largest = -INFINITY;
    for (uint part = 0; part < parts; ++part) {
        overall_largest = fmax(overall_largest, largest[part]);
    }

    float total = 0.0f;
    float sum = 0.0f;
    for (uint part = 0; part < parts; ++part) {
        const float correction = exp(largest[part] - overall_largest);
        total += totals[part] * correction;
        sum += sums[part * head_size + d] * correction;
    }
    out[d] = sum / total;
}
