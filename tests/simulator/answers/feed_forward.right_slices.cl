// A group computes eight gated values, and multiplies them by their eight columns of `down`.
// A second launch adds up the groups' partial results.
float8 to_floats(ushort8 bits) {
    return as_float8(convert_uint8(bits) << 16);
}

float add_elements(float8 eight) {
    return dot(eight.lo + eight.hi, (float4)(1.0f));
}

__kernel void slice(__global const float* x, __global const float* gains,
                    __global const ushort* gate, __global const ushort* up,
                    __global const ushort* down, __global float* parts, uint width, uint inner) {
    __local float4 shared[256];
    __local float gated[8];
    const uint id = get_local_id(0);
    const uint row = get_global_id(0) / 32;
    float4 sums = 0.0f;
    for (uint k = id % 32; k < width / 8; k += 32) {
        const float8 eight = vload8(k, x);
        const float8 weighted = eight * vload8(k, gains);
        sums.x += add_elements(eight * eight);
        sums.y += add_elements(to_floats(vload8(k, gate + row * width)) * weighted);
        sums.z += add_elements(to_floats(vload8(k, up + row * width)) * weighted);
    }
    shared[id] = sums;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id < 8) {
        sums = 0.0f;
        for (uint lane = 0; lane < 32; ++lane) {
            sums += shared[32 * id + (lane + id) % 32];
        }
        sums *= rsqrt(sums.x / width + 1e-5f);
        gated[id] = sums.y / (1.0f + exp(-sums.y)) * sums.z;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = id; i < width; i += 256) {
        const float8 weights = to_floats(vload8(get_group_id(0), down + i * inner));
        parts[i * (inner / 8) + get_group_id(0)] = add_elements(weights * vload8(0, gated));
    }
}

__kernel void add_parts(__global const float* x, __global const float* parts, __global float* out,
                        uint count4) {
    __local float shared[16];
    const uint row = get_group_id(0);
    float4 sums = 0.0f;
    for (uint k = get_local_id(0); k < count4; k += 16) {
        sums += vload4(row * count4 + k, parts);
    }
    shared[get_local_id(0)] = dot(sums, (float4)(1.0f));
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        out[row] = x[row] + add_elements(vload8(0, shared) + vload8(1, shared));
    }
}

void plan(__global const float* x, __global const float* gains, __global const ushort* gate,
          __global const ushort* up, __global const ushort* down, __global float* out, uint width,
          uint inner) {
    __global float* parts = create_buffer(width * inner / 8 * sizeof(float));
    launch(slice, range(inner * 32), range(256), x, gains, gate, up, down, parts, width, inner);
    launch(add_parts, range(width * 16), range(16), x, parts, out, inner / 32);
}
