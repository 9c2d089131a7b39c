// Needs: group_scan.cl, tile_offset.cl, 02_wide.cl, look_back.cl

/// Each group scans one tile, and learns its offset from the groups before it. `result` must not be
/// `values`, since another group may have to read this tile again.
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void scan_single_pass(
    __global const uint* restrict values, const uint count, __global ulong* board, const uint turn,
    __global uint* restrict result, __global uint* total) {
    // One sum for each uint4 of the tile, in runs of ROWS. The spare word spreads the banks.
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
        post(board, turn, TOTAL, before + mine);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint offset = look_back(board, turn, values, &found);
    if (is_last) {
        post(board, turn, PREFIX, offset + before + mine);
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
