#ifndef GROUP
#define GROUP 32
#endif

// Two kernels for one token and 8-bit weights, which take over the work of rms_norm and swiglu.

// The products of one block of 32 weights with the inputs `low` and `high`, added in pairs.
float16 multiply_block(__global const char16* weights, __global const ushort* scales, uint block,
                       float16 low, float16 high) {
    const float16 products =
        convert_float16(weights[2 * block]) * low + convert_float16(weights[2 * block + 1]) * high;
    return products * as_float((uint)scales[block] << 16);
}

float add_elements(float16 sixteen) {
    const float8 eight = sixteen.lo + sixteen.hi;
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

/// rms_norm and then linear_8. The norm divides every input by the same number, so a work-group
/// can divide its one output by that number instead.
__kernel void norm_linear(__global const char16* weights, __global const ushort* scales,
                          __global const float16* in, __global const float16* gains,
                          __global float* out, const uint blocks, const float epsilon) {
    __local float4 shared[GROUP];
    const uint row = get_group_id(0);

    float16 squares = 0.0f, sums = 0.0f;
    for (uint i = get_local_id(0); i < blocks; i += GROUP) {
        float16 low = in[2 * i], high = in[2 * i + 1];
        squares += low * low + high * high;
        low *= gains[2 * i];
        high *= gains[2 * i + 1];
        sums += multiply_block(weights, scales, row * blocks + i, low, high);
    }
    add_in_group(shared, (float4)(add_elements(squares), add_elements(sums), 0.0f, 0.0f));

    if (get_local_id(0) == 0) {
        out[row] = shared[0].y * rsqrt(shared[0].x / (32 * blocks) + epsilon);
    }
}

// [begin norm_swiglu]
/// rms_norm, linear_8 and swiglu. A work-group takes a row of the gate matrix, and the same row of
/// the up matrix, which is stored below it.
__kernel void norm_swiglu(__global const char16* weights, __global const ushort* scales,
                          __global const float16* in, __global const float16* gains,
                          __global float* out, const uint blocks, const float epsilon) {
    __local float4 shared[GROUP];
    const uint gate_row = get_group_id(0);
    const uint up_row = gate_row + get_num_groups(0);

    float16 squares = 0.0f, gates = 0.0f, ups = 0.0f;
    for (uint i = get_local_id(0); i < blocks; i += GROUP) {
        float16 low = in[2 * i], high = in[2 * i + 1];
        squares += low * low + high * high;
        low *= gains[2 * i];
        high *= gains[2 * i + 1];
        gates += multiply_block(weights, scales, gate_row * blocks + i, low, high);
        ups += multiply_block(weights, scales, up_row * blocks + i, low, high);
    }
    add_in_group(shared,
                 (float4)(add_elements(squares), add_elements(gates), add_elements(ups), 0.0f));

    if (get_local_id(0) == 0) {
        const float scale = rsqrt(shared[0].x / (32 * blocks) + epsilon);
        const float gate = shared[0].y * scale;
        out[gate_row] = gate / (1.0f + exp(-gate)) * shared[0].z * scale;
    }
}
// [end norm_swiglu]
