/// How many of `sorted` are below `key`; with `or_equal`, how many are not above it.
uint count_before(__global const uint* sorted, const uint count, const uint key,
                  const bool or_equal) {
    uint low = 0;
    uint high = count;
    while (low < high) {
        const uint middle = low + (high - low) / 2;
        const uint other = sorted[middle];
        if (other < key || (or_equal && other == key)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

__kernel void merge_sorted(__global const uint* a, __global const uint* b, __global uint* merged,
                           const uint count) {
    const uint i = get_global_id(0);
    if (i < count) {
        merged[i + count_before(b, count, a[i], false)] = a[i];
        merged[i + count_before(a, count, b[i], true)] = b[i];
    }
}
