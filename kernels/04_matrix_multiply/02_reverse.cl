// [begin kernel]
/// Reverses the values within each work-group of GROUP work-items. The host defines GROUP.
__kernel void reverse(__global const int* in, __global int* out) {
    __local int shared[GROUP];  // One array for the whole group.
    const size_t me = get_local_id(0);

    shared[me] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);  // Wait until every slot is written.
    out[get_global_id(0)] = shared[GROUP - 1 - me];
}
// [end kernel]
