// The checker launches groups of 64 by 1, one for each tile of C. An iteration covers DEPTH
// positions along k. m, n and k are multiples of TILE_ROWS, TILE_COLS and DEPTH, and m and k are
// below 65,536.
#define TILE_ROWS 16
#define TILE_COLS 128
#define DEPTH 4

/// A patch is two blocks of 4 x 4. Both lie in the same rows. All three numbers count in fours:
/// `row` is 0 to 3, and `first` and `second`, the blocks' columns, are 0 to 31.
typedef struct {
    uint row, first, second;
} Place;

Place place_of(const uint item) {
    const Place place = {item / 16, item % 16 * 2, item % 16 * 2 + 1};
    return place;
}

__kernel void warp_tiles(__global const float* a, __global const float* b, __global float* c,
                         const uint m, const uint n, const uint k) {
    __local float a_tile[DEPTH][TILE_ROWS];  // Transposed.
    __local float b_tile[DEPTH][TILE_COLS];
    const uint item = get_local_id(0);
    const uint top = get_group_id(1) * TILE_ROWS;
    const uint left = get_group_id(0) * TILE_COLS;
    const Place place = place_of(item);

    float8 sums[4] = {(float8)(0), (float8)(0), (float8)(0), (float8)(0)};  // The patch's rows.
    for (uint start = 0; start < k; start += DEPTH) {
        a_tile[item % DEPTH][item / DEPTH] = a[(top + item / DEPTH) * k + start + item % DEPTH];
        for (uint depth = item / 32; depth < DEPTH; depth += 2) {
            vstore4(vload4(item % 32, b + (start + depth) * n + left), item % 32, b_tile[depth]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);

        for (uint depth = 0; depth < DEPTH; ++depth) {
            const float4 from_a = vload4(place.row, a_tile[depth]);
            const float4 first = vload4(place.first, b_tile[depth]);
            const float4 second = vload4(place.second, b_tile[depth]);
            const float8 from_b = (float8)(first, second);
            sums[0] += from_a.x * from_b;
            sums[1] += from_a.y * from_b;
            sums[2] += from_a.z * from_b;
            sums[3] += from_a.w * from_b;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    for (uint row = 0; row < 4; ++row) {
        __global float* line = c + (top + 4 * place.row + row) * n + left;
        vstore4(sums[row].lo, place.first, line);
        vstore4(sums[row].hi, place.second, line);
    }
}
