// Local memory hides the waits, but each work-item still has a long loop.
// The acceleration that `other` gives to `body`. The 1 keeps it finite when the two are close.
float4 pull(float4 body, float4 other) {
    const float4 apart = (float4)(other.xyz - body.xyz, 0.0f);
    const float inverse = rsqrt(dot(apart, apart) + 1.0f);
    return apart * (other.w * inverse * inverse * inverse);
}

__kernel void accelerate(__global const float4* bodies, __global float4* accelerations, uint count) {
    __local float4 all[300];
    const uint i = get_global_id(0);
    for (uint j = get_local_id(0); j < count; j += get_local_size(0)) all[j] = bodies[j];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i >= count) return;
    const float4 body = all[i];
    float4 sum = 0.0f;
    for (uint j = 0; j < count; ++j) sum += pull(body, all[j]);
    accelerations[i] = sum;
}

void plan(__global const float4* bodies, __global float4* accelerations, uint count) {
    launch(accelerate, range(count), range(128), bodies, accelerations, count);
}
