// The acceleration that `other` gives to `body`. The 1 keeps it finite when the two are close.
// .xyz is the first three components, dot is the dot product, and rsqrt(x) is 1 / sqrt(x).
float4 pull(float4 body, float4 other) {
    const float4 apart = (float4)(other.xyz - body.xyz, 0.0f);
    const float inverse = rsqrt(dot(apart, apart) + 1.0f);
    return apart * (other.w * inverse * inverse * inverse);
}

__kernel void accelerate(__global const float4* bodies, __global float4* accelerations,
                         uint count) {
    const uint i = get_global_id(0);
    if (i >= count) {
        return;
    }
    const float4 body = bodies[i];
    float4 sum = 0.0f;
    for (uint j = 0; j < count; ++j) {
        sum += pull(body, bodies[j]);
    }
    accelerations[i] = sum;
}

void plan(__global const float4* bodies, __global float4* accelerations, uint count) {
    // The kernel, the range, the group size, and then the kernel's arguments.
    launch(accelerate, range(count), range(64), bodies, accelerations, count);
}
