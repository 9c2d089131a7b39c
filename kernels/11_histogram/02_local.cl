// [begin kernel]
/// Each group counts one tile into 256 bins of its own, and then adds those to `bins`.
/// A tile has PER_ITEM bytes for each work-item. The host defines PER_ITEM.
__kernel void count_local(__global const uchar* bytes, const uint count, __global uint* bins,
                          __local uint* ours) {
    const uint id = get_local_id(0);
    const uint size = get_local_size(0);
    const uint start = get_group_id(0) * size * PER_ITEM;
    const uint end = min(start + size * PER_ITEM, count);

    for (uint bin = id; bin < 256; bin += size) {
        ours[bin] = 0;  // Local memory starts with whatever was there before.
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint i = start + id; i < end; i += size) {
        atomic_inc(&ours[bytes[i]]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint bin = id; bin < 256; bin += size) {
        atomic_add(&bins[bin], ours[bin]);
    }
}
// [end kernel]
