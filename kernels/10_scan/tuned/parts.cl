// For CPUs. The array is a head and then one part for each work-item. `head` and `part` are their
// lengths, and every part starts at a multiple of 16. `result` may be `values` itself.

/// The sum of the values from `i` to before `end`.
uint add_up(__global const uint* values, size_t i, const size_t end) {
    uint16 lanes = 0;
    for (; i + 16 <= end; i += 16) {
        lanes += *(__global const uint16*)(values + i);
    }
    const uint8 eight = lanes.lo + lanes.hi;
    const uint4 four = eight.lo + eight.hi;
    uint total = four.x + four.y + four.z + four.w;
    for (; i < end; ++i) {
        total += values[i];
    }
    return total;
}

/// Scans the values from `i` to before `end`, starting from `offset`. Returns the next offset.
uint scan_range(__global const uint* values, __global uint* result, size_t i, const size_t end,
                uint offset) {
    const uint4 mask = (uint4)(0, ~0U, 0, ~0U);
    const uint16 odd = (uint16)(mask, mask, mask, mask);
    uint16 offsets = offset;
    for (; i + 16 <= end; i += 16) {
        const uint16 sixteen = *(__global const uint16*)(values + i);
        // In blocks of 2, 4, 8 and 16, add the last sum of the first half to all of the second
        // half. On AMD's Zen 4, these shuffles are several times faster than scan_solo's shifts.
        uint16 sum = sixteen;
        sum += sum.s0022446688aaccee & odd;
        sum += (uint16)(0, 0, sum.s11, 0, 0, sum.s55, 0, 0, sum.s99, 0, 0, sum.sdd);
        sum += (uint16)((uint4)0, sum.s3333, (uint4)0, sum.sbbbb);
        sum += (uint16)((uint8)0, sum.s77777777);
        *(__global uint16*)(result + i) = offsets + sum - sixteen;
        offsets += sum.sf;
    }
    for (offset = offsets.s0; i < end; ++i) {
        const uint value = values[i];
        result[i] = offset;
        offset += value;
    }
    return offset;
}

// [begin kernel]
/// In the first launch, work-item 0 scans the head, and the others add up every part but the last.
/// In the second, each work-item scans one part. The work-item that comes to the end of the array
/// leaves the sum of all the values in `*total`.
__kernel void scan_parts(__global const uint* values, const uint count, const uint head,
                         const uint part, const uint is_second, __global uint* totals,
                         __global uint* result, __global uint* total) {
    const size_t id = get_global_id(0);
    const size_t piece = id + is_second;  // The head is piece 0.
    const size_t start = piece == 0 ? 0 : head + (piece - 1) * part;
    const size_t end = min(head + piece * part, (size_t)count);

    const uint sum = is_second || piece == 0
                         ? scan_range(values, result, start, end, add_up(totals, 0, piece))
                         : add_up(values, start, end);
    if (!is_second) {
        totals[piece] = sum;
    }
    if (start < count && end == count) {
        *total = sum;
    }
}
// [end kernel]
