// A range of two dimensions: the bodies, and 16 slices of the others. A second launch adds.
#define SLICES 16

// The acceleration that `other` gives to `body`. The 1 keeps it finite when the two are close.
float4 pull(float4 body, float4 other) {
    const float4 apart = (float4)(other.xyz - body.xyz, 0.0f);
    const float inverse = rsqrt(dot(apart, apart) + 1.0f);
    return apart * (other.w * inverse * inverse * inverse);
}

__kernel void slices(__global const float4* bodies, __global float4* partial, uint count) {
    const uint i = get_global_id(0), slice = get_global_id(1);
    if (i >= count) return;
    const uint length = (count + SLICES - 1) / SLICES;
    const float4 body = bodies[i];
    float4 sum = 0.0f;
    for (uint j = slice * length; j < min(count, (slice + 1) * length); ++j) {
        sum += pull(body, bodies[j]);
    }
    partial[slice * count + i] = sum;
}

__kernel void add(__global const float4* partial, __global float4* accelerations, uint count) {
    __local float4 sums[4][32];
    const uint i = get_global_id(0), x = get_local_id(0), y = get_local_id(1);
    float4 sum = 0.0f;
    for (uint slice = y; i < count && slice < SLICES; slice += 4) sum += partial[slice * count + i];
    sums[y][x] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < count && y == 0) accelerations[i] = sum + sums[1][x] + sums[2][x] + sums[3][x];
}

void plan(__global const float4* bodies, __global float4* accelerations, uint count) {
    __global float4* partial = create_buffer(SLICES * count * sizeof(float4));
    launch(slices, range(count, SLICES), range(32, 1), bodies, partial, count);
    launch(add, range(count, 4), range(32, 4), partial, accelerations, count);
}
