// For CPUs: a group is one work-item, which goes through a tile of PER_ITEM values in order.
// The host defines PER_ITEM, a multiple of 8. These kernels need no local memory, and `unused` only
// gives them the same parameters as the other rungs.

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
    uint before = get_group_id(0) == 0 ? 0 : offsets[get_group_id(0)];
    for (; i + 8 <= end; i += 8) {
        const uint8 eight = *(__global const uint8*)(values + i);
        uint8 sum = eight;
        sum += (uint8)(0, sum.s012, sum.s3456);    // Stride 1.
        sum += (uint8)(0, 0, sum.s01, sum.s2345);  // Stride 2.
        sum += (uint8)(0, 0, 0, 0, sum.s0123);     // Stride 4.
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
