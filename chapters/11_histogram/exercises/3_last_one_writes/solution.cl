__kernel void last_one_writes(__global const uchar* counts, __global uint* tallies,
                              __global uint* sums, const uint rows, const uint cols) {
    const uint col = get_global_id(0);
    const uint row = get_global_id(1);
    if (col >= cols || row >= rows) {
        return;
    }
    const uint mine = 0x10000 | counts[row * cols + col];
    const uint now = atomic_add(&tallies[col], mine) + mine;
    if (now >> 16 == rows) {
        sums[col] = now & 0xFFFF;
        atomic_xchg(&tallies[col], 0);
    }
}
