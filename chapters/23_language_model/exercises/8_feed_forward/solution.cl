// Two launches, each with a work-group for a row. Every row of `down` needs all the results of the
// first launch, so that launch must end before the second starts.
#define GROUP 32

float8 to_floats(ushort8 bits) {
    return as_float8(convert_uint8(bits) << 16);
}

float add_elements(float8 eight) {
    const float4 four = eight.lo + eight.hi;
    return four.x + four.y + four.z + four.w;
}

// Leaves the sum of every work-item's `mine` in shared[0], for work-item 0 to read.
void add_in_group(__local float4* shared, float4 mine) {
    const uint id = get_local_id(0);
    shared[id] = mine;
    for (uint reach = GROUP / 2; reach > 0; reach /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < reach) {
            shared[id] += shared[id + reach];
        }
    }
}

__kernel void gate_and_up(__global const float* x, __global const float* gains,
                          __global const ushort* gate, __global const ushort* up,
                          __global float* gated, const uint width) {
    __local float4 shared[GROUP];
    const uint row = get_group_id(0);
    float8 squares = 0.0f, gates = 0.0f, ups = 0.0f;
    for (uint k = get_local_id(0); k < width / 8; k += GROUP) {
        const float8 eight = vload8(k, x);
        const float8 weighted = eight * vload8(k, gains);
        squares += eight * eight;
        gates += to_floats(vload8(k, gate + row * width)) * weighted;
        ups += to_floats(vload8(k, up + row * width)) * weighted;
    }
    add_in_group(shared,
                 (float4)(add_elements(squares), add_elements(gates), add_elements(ups), 0.0f));
    if (get_local_id(0) == 0) {
        const float scale = rsqrt(shared[0].x / width + 1e-5f);
        const float g = shared[0].y * scale;
        gated[row] = g / (1.0f + exp(-g)) * shared[0].z * scale;
    }
}

__kernel void down_and_add(__global const float* x, __global const ushort* down,
                           __global const float* gated, __global float* out, const uint inner) {
    __local float4 shared[GROUP];
    const uint row = get_group_id(0);
    float8 sums = 0.0f;
    for (uint k = get_local_id(0); k < inner / 8; k += GROUP) {
        sums += to_floats(vload8(k, down + row * inner)) * vload8(k, gated);
    }
    add_in_group(shared, sums.lo + sums.hi);
    if (get_local_id(0) == 0) {
        out[row] = x[row] + shared[0].x + shared[0].y + shared[0].z + shared[0].w;
    }
}

void plan(__global const float* x, __global const float* gains, __global const ushort* gate,
          __global const ushort* up, __global const ushort* down, __global float* out, uint width,
          uint inner) {
    __global float* gated = create_buffer(inner * sizeof(float));
    launch(gate_and_up, range(inner * GROUP), range(GROUP), x, gains, gate, up, gated, width);
    launch(down_and_add, range(width * GROUP), range(GROUP), x, down, gated, out, inner);
}
