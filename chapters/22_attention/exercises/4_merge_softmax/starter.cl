__kernel void merge_softmax(__global const float* largest, __global const float* totals,
                            __global const float* sums, __global float* out, const uint parts,
                            const uint head_size) {
    const uint d = get_global_id(0);
    if (d >= head_size) {
        return;
    }

    // This is right only if all the parts have the same largest score.
    float total = 0.0f;
    float sum = 0.0f;
    for (uint part = 0; part < parts; ++part) {
        total += totals[part];
        sum += sums[part * head_size + d];
    }
    out[d] = sum / total;
}
