#define GROUP 128  // The checker launches groups of this size, one for each GROUP elements.

__kernel void make_room(__global const int* in, __global int* out) {
    __local int piece[GROUP];  // A group is given all that it declares, used or not.
    const size_t me = get_local_id(0);

    piece[me] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = piece[13 * me % GROUP];
}
