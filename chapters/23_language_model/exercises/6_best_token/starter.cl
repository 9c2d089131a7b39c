#ifndef GROUP
#define GROUP 256
#endif

__kernel void best_token(__global const float* logits, __global uint* best, const uint count) {
    __local float largest[GROUP];
    __local uint tokens[GROUP];
    const uint id = get_local_id(0);

    // Find the best of this work-item's tokens, and then the best of the group.
}
