#define GROUP 32  // So many work-items share the sum of one body.

// The acceleration that `other` gives to `body`. The 1 keeps it finite when the two are close.
// .xyz is the first three components, dot is the dot product, and rsqrt(x) is 1 / sqrt(x).
float4 pull(float4 body, float4 other) {
    const float4 apart = (float4)(other.xyz - body.xyz, 0.0f);
    const float inverse = rsqrt(dot(apart, apart) + 1.0f);
    return apart * (other.w * inverse * inverse * inverse);
}

__kernel void accelerate(__global const float4* bodies, __global float4* accelerations,
                         uint count) {
    __local float4 sums[GROUP];
    const uint me = get_local_id(0);
    const uint i = get_group_id(0);

    const float4 body = bodies[i];
    float4 sum = 0.0f;
    for (uint j = me; j < count; j += GROUP) {
        sum += pull(body, bodies[j]);
    }
    sums[me] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (me == 0) {
        for (uint other = 1; other < GROUP; ++other) {
            sum += sums[other];
        }
        accelerations[i] = sum;
    }
}

void plan(__global const float4* bodies, __global float4* accelerations, uint count) {
    launch(accelerate, range(count * GROUP), range(GROUP), bodies, accelerations, count);
}
