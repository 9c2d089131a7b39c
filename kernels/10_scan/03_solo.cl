// For CPUs: a group is one work-item, which walks through a tile of PER_ITEM values in order.
// It shares nothing, and takes `unused` only so that the host can launch every rung alike.

/// Each work-item adds up one tile of `values`.
__kernel void total_solo(__global const uint* values, const uint count, __global uint* totals,
                         __local uint* unused) {
    uint i = get_global_id(0) * PER_ITEM;
    const uint end = min(i + PER_ITEM, count);

    uint8 lanes = 0;
    for (; i + 8 <= end; i += 8) {
        lanes += *(__global const uint8*)(values + i);
    }
    const uint4 four = lanes.lo + lanes.hi;
    uint total = four.x + four.y + four.z + four.w;
    for (; i < end; ++i) {
        total += values[i];
    }
    totals[get_global_id(0)] = total;
}

/// Each work-item scans one tile, starting from its offset. `result` may be `values` itself.
__kernel void scan_solo(__global const uint* values, const uint count, __global const uint* offsets,
                        __global uint* result, __local uint* unused) {
    uint i = get_global_id(0) * PER_ITEM;
    const uint end = min(i + PER_ITEM, count);

    // [begin lanes]
    uint before = tile_offset(offsets);
    for (; i + 8 <= end; i += 8) {
        const uint8 eight = *(__global const uint8*)(values + i);
        uint8 sum = eight;
        sum += (uint8)(0, sum.s012, sum.s3456);    // Reach 1.
        sum += (uint8)(0, 0, sum.s01, sum.s2345);  // Reach 2.
        sum += (uint8)(0, 0, 0, 0, sum.s0123);     // Reach 4.
        *(__global uint8*)(result + i) = before + sum - eight;
        before += sum.s7;
    }
    // [end lanes]
    for (; i < end; ++i) {
        const uint value = values[i];
        result[i] = before;
        before += value;
    }
}
