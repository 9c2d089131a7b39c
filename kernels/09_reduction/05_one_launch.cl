// Needs: group_sum.cl

// The bits of an empty mailbox. As a float they are one of many NaNs.
#define EMPTY 0xFFFFFFFFU

// [begin climb]
/// Carries this group's sum up a tree in which two groups meet at each mailbox. The first to arrive
/// leaves its sum and ends; the second takes both on. Every mailbox is empty again afterwards.
void climb_tree(float sum, __global uint* mailboxes, __global float* total) {
    // The mailboxes are nodes 1 to groups - 1, the groups are the leaves, and i's parent is i / 2.
    for (uint node = (get_num_groups(0) + get_group_id(0)) / 2; node > 0; node /= 2) {
        const uint letter = min(as_uint(sum), EMPTY - 1);  // Still a NaN, if the sum was EMPTY.
        const uint found = atomic_xchg(&mailboxes[node], letter);
        if (found == EMPTY) {
            return;
        }
        atomic_xchg(&mailboxes[node], EMPTY);
        sum += as_float(found);
    }
    *total = sum;
}
// [end climb]

/// Like sum_wide, with `rows` float4s for each work-item, but the groups add up their own sums.
__kernel void sum_one_launch(__global const float* values, const uint count, const uint rows,
                             __global uint* mailboxes, __global float* total, __local float* sums) {
    const uint id = get_local_id(0);
    const uint size = get_local_size(0);
    const uint start = get_group_id(0) * rows * size * 4;
    const uint end = min(start + rows * size * 4, count);

    __global const float4* tile = (__global const float4*)(values + start);
    const uint whole_rows = (end - start) / (size * 4);
    float4 mine = 0.0f;
#pragma unroll 8
    for (uint row = 0; row < whole_rows; ++row) {
        mine += tile[row * size + id];
    }
    for (uint i = start + whole_rows * size * 4 + id; i < end; i += size) {
        mine.x += values[i];
    }

    const float sum = group_sum((mine.x + mine.y) + (mine.z + mine.w), sums);
    if (id == 0) {
        climb_tree(sum, mailboxes, total);
    }
}
