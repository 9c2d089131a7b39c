// It uses local memory, but the values come straight from global memory.
#define GROUP 128

__kernel void make_room(__global const int* in, __global int* out) {
    __local int zero;
    const size_t me = get_local_id(0);

    if (me == 0) {
        zero = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = in[get_group_id(0) * GROUP + 13 * me % GROUP] + zero;
}
