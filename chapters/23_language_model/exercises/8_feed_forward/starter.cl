float8 to_floats(ushort8 bits) {
    return as_float8(convert_uint8(bits) << 16);
}

float add_elements(float8 eight) {
    const float4 four = eight.lo + eight.hi;
    return four.x + four.y + four.z + four.w;
}

__kernel void normalise(__global const float* x, __global const float* gains,
                        __global float* normed, const uint width) {
    const uint i = get_global_id(0);
    float8 squares = 0.0f;
    for (uint k = 0; k < width / 8; ++k) {
        const float8 eight = vload8(k, x);
        squares += eight * eight;
    }
    normed[i] = x[i] * rsqrt(add_elements(squares) / width + 1e-5f) * gains[i];
}

float row_times_vector(__global const ushort* matrix, __global const float* in, uint cols) {
    float8 sums = 0.0f;
    for (uint k = 0; k < cols / 8; ++k) {
        sums += to_floats(vload8(k, matrix + get_global_id(0) * cols)) * vload8(k, in);
    }
    return add_elements(sums);
}

__kernel void multiply(__global const ushort* matrix, __global const float* in, __global float* out,
                       const uint cols) {
    out[get_global_id(0)] = row_times_vector(matrix, in, cols);
}

__kernel void apply_gate(__global const float* g, __global float* u) {
    const uint i = get_global_id(0);
    u[i] *= g[i] / (1.0f + exp(-g[i]));
}

__kernel void multiply_and_add(__global const ushort* matrix, __global const float* in,
                               __global const float* x, __global float* out, const uint cols) {
    out[get_global_id(0)] = x[get_global_id(0)] + row_times_vector(matrix, in, cols);
}

void plan(__global const float* x, __global const float* gains, __global const ushort* gate,
          __global const ushort* up, __global const ushort* down, __global float* out, uint width,
          uint inner) {
    __global float* normed = create_buffer(width * sizeof(float));
    __global float* g = create_buffer(inner * sizeof(float));
    __global float* u = create_buffer(inner * sizeof(float));
    launch(normalise, range(width), range(32), x, gains, normed, width);
    launch(multiply, range(inner), range(32), gate, normed, g, width);
    launch(multiply, range(inner), range(32), up, normed, u, width);
    launch(apply_gate, range(inner), range(32), g, u);
    launch(multiply_and_add, range(width), range(32), down, u, x, out, inner);
}
