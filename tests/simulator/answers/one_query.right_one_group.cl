// One launch of one large group, whose work-items merge their online softmaxes in a tree.
#define GROUP 256

__kernel void attend(__global const float* query, __global const float* keys,
                     __global const float* values, __global float* out, const uint tokens) {
    __local float all_largest[GROUP];
    __local float all_totals[GROUP];
    __local float16 all_sums[GROUP];
    const uint id = get_local_id(0);
    const float16 scaled = vload16(0, query) * 0.25f;

    float largest = -FLT_MAX;
    float total = 0.0f;
    float16 sums = 0.0f;
    for (uint token = id; token < tokens; token += GROUP) {
        const float16 products = scaled * vload16(token, keys);
        const float8 eight = products.lo + products.hi;
        const float score = dot(eight.lo + eight.hi, (float4)(1.0f));
        const float new_largest = fmax(largest, score);
        const float correction = exp(largest - new_largest);
        const float power = exp(score - new_largest);
        largest = new_largest;
        total = total * correction + power;
        sums = sums * correction + power * vload16(token, values);
    }

    for (uint active = GROUP / 2; active > 0; active /= 2) {
        if (id >= active && id < 2 * active) {
            all_largest[id] = largest;
            all_totals[id] = total;
            all_sums[id] = sums;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < active) {
            const float new_largest = fmax(largest, all_largest[id + active]);
            const float mine = exp(largest - new_largest);
            const float theirs = exp(all_largest[id + active] - new_largest);
            largest = new_largest;
            total = total * mine + all_totals[id + active] * theirs;
            sums = sums * mine + all_sums[id + active] * theirs;
        }
    }
    if (id == 0) {
        vstore16(sums / total, 0, out);
    }
}

void plan(__global const float* query, __global const float* keys, __global const float* values,
          __global float* out, uint tokens) {
    launch(attend, range(GROUP), range(GROUP), query, keys, values, out, tokens);
}
