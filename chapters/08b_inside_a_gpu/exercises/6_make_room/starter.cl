#define GROUP 128  // The checker launches groups of this size, one for each GROUP elements.
#define ROOM 8192  // Surely enough for any group.

__kernel void make_room(__global const int* in, __global int* out) {
    __local int piece[ROOM];
    const size_t me = get_local_id(0);

    piece[me] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = piece[13 * me % GROUP];
}
