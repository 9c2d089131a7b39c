// The host defines PER_ITEM, a multiple of 4.
// A tile is ROWS rows, and a row is one uint4 for each work-item.
#define ROWS (PER_ITEM / 4)

/// Returns the sum of `mine` over the work-items that come before this one in its group.
/// Every work-item must call this. `sums` holds a uint for each.
uint group_scan(const uint mine, __local uint* sums) {
    const uint id = get_local_id(0);
    uint sum = mine;
    for (uint stride = 1; stride < get_local_size(0); stride *= 2) {
        sums[id] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);  // All have written before any reads.
        if (id >= stride) {
            sum += sums[id - stride];
        }
        barrier(CLK_LOCAL_MEM_FENCE);  // All have read before any writes again.
    }
    return sum - mine;
}

/// Four values from index `i`, a multiple of 4. Past the end they are zero.
uint4 load_four(__global const uint* values, const uint i, const uint count) {
    if (i + 4 <= count) {
        return *(__global const uint4*)(values + i);
    }
    return (uint4)(i < count ? values[i] : 0, i + 1 < count ? values[i + 1] : 0,
                   i + 2 < count ? values[i + 2] : 0, 0);
}

/// Stores four values at index `i`, a multiple of 4, except those that lie past the end.
void store_four(const uint4 four, __global uint* result, const uint i, const uint count) {
    if (i + 4 <= count) {
        *(__global uint4*)(result + i) = four;
        return;
    }
    if (i < count) {
        result[i] = four.x;
    }
    if (i + 1 < count) {
        result[i + 1] = four.y;
    }
    if (i + 2 < count) {
        result[i + 2] = four.z;
    }
}

/// The index of this work-item's four values in `row` of its group's tile.
uint place_in(const uint row) {
    return ((get_group_id(0) * ROWS + row) * get_local_size(0) + get_local_id(0)) * 4;
}

/// Each group adds up one tile of `values`, which has PER_ITEM values for each work-item.
__kernel void total_wide(__global const uint* values, const uint count, __global uint* totals,
                         __local uint* sums) {
    uint4 columns = 0;
#pragma unroll
    for (uint row = 0; row < ROWS; ++row) {
        columns += load_four(values, place_in(row), count);
    }
    const uint mine = columns.x + columns.y + columns.z + columns.w;
    const uint before = group_scan(mine, sums);
    if (get_local_id(0) == get_local_size(0) - 1) {
        totals[get_group_id(0)] = before + mine;
    }
}

// [begin scan]
/// Each group scans one tile, row by row. `result` may be `values` itself.
__kernel void scan_wide(__global const uint* values, const uint count, __global const uint* offsets,
                        __global uint* result, __local uint* sums) {
    uint4 rows[ROWS];  // Loaded before the first barrier, so that all the loads overlap.
#pragma unroll
    for (uint row = 0; row < ROWS; ++row) {
        rows[row] = load_four(values, place_in(row), count);
    }

    uint offset = get_group_id(0) == 0 ? 0 : offsets[get_group_id(0)];
#pragma unroll
    for (uint row = 0; row < ROWS; ++row) {
        const uint4 v = rows[row];
        const uint mine = v.x + v.y + v.z + v.w;
        const uint before = offset + group_scan(mine, sums);
        store_four(before + (uint4)(0, v.x, v.x + v.y, mine - v.w), result, place_in(row), count);

        // The last work-item knows where the next row starts, and tells the others.
        if (get_local_id(0) == get_local_size(0) - 1) {
            sums[0] = before + mine;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        offset = sums[0];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
// [end scan]
