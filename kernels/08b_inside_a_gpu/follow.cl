/// Each work-item follows `links` links. It cannot start a load until the one before has ended.
__kernel void follow(__global const uint* next, __global uint* ends, uint links) {
    uint at = get_global_id(0);
    for (uint i = 0; i < links; ++i) {
        at = next[at];
        barrier(CLK_LOCAL_MEM_FENCE);  // Makes a CPU interleave the work-items, as a GPU does.
    }
    ends[get_global_id(0)] = at;
}
