#ifndef GROUP
#define GROUP 32
#endif
#ifndef HEAD_SIZE
#define HEAD_SIZE 64
#endif
#define HEAD8 (HEAD_SIZE / 8)

__kernel void attend(__global const float8* queries, __global const float8* keys,
                     __global const float8* values, __global float8* out, const uint heads,
                     const uint kv_heads, const uint first_position) {
    __local float all_largest[GROUP];
    __local float all_totals[GROUP];
    __local float8 all_sums[HEAD8][GROUP];
    const uint id = get_local_id(0);
    const uint start = get_group_id(0) * HEAD8;  // Of this head, in `queries` and in `out`.
    const uint kv_head = get_group_id(0) % heads / (heads / kv_heads);
    const uint last_position = first_position + get_group_id(0) / heads;

    // Run an online softmax over the positions id, id + GROUP, ... up to last_position.
    // Then merge the results of the group's work-items through local memory.
}
