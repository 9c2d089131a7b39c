// For rungs 11 and 12: four floats at a time from rows of any length, with no padded copy.
// A_ALIGNED, B_ALIGNED and C_ALIGNED are 1 if the stored rows of that matrix are whole float4s.
// WIDE_STORES is 1 if C's rows are not, and k is so short that the stores take much of the time.

/// Four floats from column `col` of a row. Those from column `end` on are zero, and are not read.
float4 load_four(__global const float* row, uint col, uint end, bool is_aligned) {
    __global const float* from = row + col;
    if (is_aligned) {
        return col < end ? *(__global const float4*)from : 0.0f;
    }
    return (float4)(col < end ? from[0] : 0.0f, col + 1 < end ? from[1] : 0.0f,
                    col + 2 < end ? from[2] : 0.0f, col + 3 < end ? from[3] : 0.0f);
}

/// Stores four floats at column `col` of a row, but none from column `end` on.
void store_four(float4 four, __global float* row, uint col, uint end, bool is_aligned) {
    __global float* to = row + col;
    if (is_aligned) {
        if (col < end) {
            *(__global float4*)to = four;
        }
        return;
    }
    if (WIDE_STORES && col + 4 <= end) {
        if ((size_t)to % 16 == 0) {
            *(__global float4*)to = four;
        } else if ((size_t)to % 8 == 0) {
            *(__global float2*)to = four.lo;
            *(__global float2*)(to + 2) = four.hi;
        } else {
            to[0] = four.x;
            *(__global float2*)(to + 1) = four.yz;
            to[3] = four.w;
        }
        return;
    }
    const float values[4] = {four.x, four.y, four.z, four.w};
#pragma unroll
    for (uint i = 0; i < 4; ++i) {
        if (col + i < end) {
            to[i] = values[i];
        }
    }
}
