// The host defines GROUP, the work-items in a group, and PER_ITEM, a multiple of 4.
// A tile is ROWS rows, and a row is one uint4 for each work-item.
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

#define ROWS (PER_ITEM / 4)
#define WINDOW min(GROUP, 32)  // The status words that a group reads at a time.
#define MAX_TRIES 1000         // How often a work-item reads a status word before it gives up.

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

// [begin status]
// The board has a status word for each tile. It is one ulong, so it is written and read whole.
// Bits 0 to 31 are a sum, bit 32 is the kind of that sum, and the rest is the number of the scan.
#define TOTAL 0UL           // The sum of its own tile.
#define PREFIX (1UL << 32)  // The sum of its own tile and all those before it.

/// Replaces the status word of this group's tile.
void publish(__global ulong* board, const uint number, const ulong kind, const uint sum) {
    atom_xchg(&board[get_group_id(0)], (ulong)number << 33 | kind | sum);
}
// [end status]

// [begin read]
/// The status word of an earlier tile. That tile's group may never run while this one waits, so
/// after MAX_TRIES reads this work-item adds up the tile itself.
ulong read_status(__global ulong* board, const uint number, const uint tile,
                  __global const uint* values) {
    for (int tries = 0; tries < MAX_TRIES; ++tries) {
        const ulong status = atom_add(&board[tile], 0);  // OpenCL 1.2 has no atomic load.
        if (status >> 33 == number) {
            return status;
        }
    }
    uint total = 0;
    for (uint i = 0; i < GROUP * PER_ITEM; ++i) {
        total += values[tile * (GROUP * PER_ITEM) + i];
    }
    return TOTAL | total;
}
// [end read]

// [begin look]
/// What a group has found on the board. Both start at zero.
typedef struct {
    uint first;  ///< The latest tile that is known to have a prefix.
    uint sum;    ///< That prefix, and the totals after it.
} Findings;

/// The sum of all the tiles before this group's. It goes backwards, a window at a time, until it
/// meets a prefix or the first tile. Every work-item must call this.
uint look_back(__global ulong* board, const uint number, __global const uint* values,
               __local Findings* found) {
    uint first = 0;
    for (uint end = get_group_id(0); end > first; end -= min(end, (uint)WINDOW)) {
        const bool reads = get_local_id(0) < min(end, (uint)WINDOW);
        const uint tile = end - 1 - get_local_id(0);
        const ulong status = reads ? read_status(board, number, tile, values) : TOTAL;
        if ((status & PREFIX) != 0) {
            atomic_max(&found->first, tile);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        first = found->first;
        if (reads && tile >= first) {
            atomic_add(&found->sum, (uint)status);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return found->sum;
}
// [end look]

/// Each group scans one tile, and learns its offset from the groups before it. No status word may
/// have this scan's `number` yet. `result` may be `values` itself only after a launch with the same
/// `number` and `only_totals`, since a group otherwise may have to read another's tile.
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void scan_single_pass(
    __global const uint* values, const uint count, __global ulong* board, const uint number,
    const uint only_totals, __global uint* result, __global uint* total) {
    // One sum for each uint4 of the tile, in runs of ROWS. The padding prevents bank conflicts.
    __local uint runs[GROUP][ROWS + 1];
    __local uint run_offsets[GROUP];
    __local Findings found;
    const uint id = get_local_id(0);
    const bool is_last = id == GROUP - 1;
    if (is_last) {
        found = (Findings){0, 0};
    }

    uint4 rows[ROWS];
#pragma unroll
    for (uint row = 0; row < ROWS; ++row) {
        rows[row] = load_four(values, place_in(row), count);
    }
#pragma unroll
    for (uint row = 0; row < ROWS; ++row) {
        const uint i = row * GROUP + id;
        runs[i / ROWS][i % ROWS] = rows[row].x + rows[row].y + rows[row].z + rows[row].w;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    uint mine = 0;  // Each work-item scans one run, so the whole tile needs one group_scan.
#pragma unroll
    for (uint i = 0; i < ROWS; ++i) {
        const uint sum = runs[id][i];
        runs[id][i] = mine;
        mine += sum;
    }
    const uint before = group_scan(mine, run_offsets);
    run_offsets[id] = before;

    // [begin talk]
    if (is_last) {
        publish(board, number, TOTAL, before + mine);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (only_totals) {
        return;
    }
    const uint offset = look_back(board, number, values, &found);
    if (is_last) {
        publish(board, number, PREFIX, offset + before + mine);
    }
    // [end talk]
    if (is_last && get_group_id(0) == get_num_groups(0) - 1) {
        *total = offset + before + mine;
    }

#pragma unroll
    for (uint row = 0; row < ROWS; ++row) {
        const uint i = row * GROUP + id;
        const uint4 v = rows[row];
        const uint start = offset + run_offsets[i / ROWS] + runs[i / ROWS][i % ROWS];
        store_four(start + (uint4)(0, v.x, v.x + v.y, v.x + v.y + v.z), result, place_in(row),
                   count);
    }
}
