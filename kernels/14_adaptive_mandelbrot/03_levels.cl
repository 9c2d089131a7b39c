// The host builds this file after 01_per_pixel.cl and 02_block.cl, whose functions it calls.

/// What the kernels tell the host. The host's Tally has the same fields.
typedef struct {
    uint waiting;            // Blocks in the list for the next launch.
    uint enqueued, refused;  // Calls to enqueue_kernel.
} Tally;

// [begin level]
/// Adds the parts of a block to the list that the host will launch next.
void leave_to_host(const Scene scene, const Block block, __global Block* next,
                   __global Tally* tally) {
    const int parts = part_count(scene, block);
    const uint first = atomic_add(&tally->waiting, parts);
    for (int i = 0; i < parts; ++i) {
        next[first + i] = part(scene, block, i);
    }
}

/// One work-group for each of `blocks`. A block that must be split adds its parts to `next`.
__kernel void one_level(const Scene scene, __global const Block* blocks, __global ushort* counts,
                        __global ushort* cells, __global Block* next, __global Tally* tally) {
    __local int min_max[2];
    const Block block = blocks[get_group_id(0)];
    if (!try_to_draw(scene, block, counts, cells, min_max) && get_local_id(0) == 0) {
        leave_to_host(scene, block, next, tally);
    }
}
// [end level]
