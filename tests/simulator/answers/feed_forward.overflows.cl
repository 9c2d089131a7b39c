// This form of SwiGLU gives NaN for a large g.
float4 wide(ushort4 b) {
    return as_float4(convert_uint4(b) << 16);
}
float4 total(__local float4* s, float4 v) {
    const uint id = get_local_id(0);
    s[id] = v;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = 16; k > 0; k /= 2) {
        if (id < k)
            s[id] += s[id + k];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return s[0];
}
__kernel void first(__global const float* x, __global const float* gains,
                    __global const ushort* gate, __global const ushort* up, __global float* h,
                    uint width) {
    __local float4 s[32];
    const uint r = get_group_id(0);
    float4 v = 0.0f;
    for (uint i = get_local_id(0); i < width / 4; i += 32) {
        const float4 a = vload4(i, x), n = a * vload4(i, gains);
        v += (float4)(dot(a, a), dot(n, wide(vload4(i, gate + r * width))),
                      dot(n, wide(vload4(i, up + r * width))), 0.0f);
    }
    v = total(s, v);
    v *= rsqrt(v.x / width + 1e-5f);
    if (get_local_id(0) == 0)
        h[r] = v.y * exp(v.y) / (1.0f + exp(v.y)) * v.z;
}
__kernel void second(__global const float* x, __global const ushort* down, __global const float* h,
                     __global float* out, uint inner) {
    __local float4 s[32];
    const uint r = get_group_id(0);
    float4 v = 0.0f;
    for (uint i = get_local_id(0); i < inner / 4; i += 32)
        v += vload4(i, h) * wide(vload4(i, down + r * inner));
    v = total(s, v);
    if (get_local_id(0) == 0)
        out[r] = x[r] + v.x + v.y + v.z + v.w;
}
void plan(__global const float* x, __global const float* gains, __global const ushort* gate,
          __global const ushort* up, __global const ushort* down, __global float* out, uint width,
          uint inner) {
    __global float* h = create_buffer(inner * sizeof(float));
    launch(first, range(inner * 32), range(32), x, gains, gate, up, h, width);
    launch(second, range(width * 32), range(32), x, down, h, out, inner);
}
