// The host builds this file after the chapter's other three, whose functions it calls.

// [begin subdivide]
/// One work-group draws `block`, or enqueues a child that does the same for each of its parts.
void subdivide(const Scene scene, const Block block, __global ushort* counts,
               __global ushort* cells, __global Block* next, __global Tally* tally,
               __local int* min_max) {
    if (try_to_draw(scene, block, counts, cells, min_max) || get_local_id(0) != 0) {
        return;
    }
    const size_t group = get_local_size(0);
    const int status = enqueue_kernel(
        get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT,
        ndrange_1D(part_count(scene, block) * group, group),
        ^(__local void* own_min_max) {
          subdivide(scene, part(scene, block, get_group_id(0)), counts, cells, next, tally,
                    (__local int*)own_min_max);
        },
        (uint)(2 * sizeof(int)));

    if (status == CLK_SUCCESS) {
        atomic_inc(&tally->enqueued);
    } else {
        atomic_inc(&tally->refused);
        leave_to_host(scene, block, next, tally);  // The host will launch the parts instead.
    }
}
// [end subdivide]

/// One work-group for each of `blocks`, and then all the levels below. Only the parts of a block
/// whose child was refused go to `next`.
__kernel void all_levels(const Scene scene, __global const Block* blocks, __global ushort* counts,
                         __global ushort* cells, __global Block* next, __global Tally* tally) {
    __local int min_max[2];
    subdivide(scene, blocks[get_group_id(0)], counts, cells, next, tally, min_max);
}
