// It shuffles as it stores: 69 * 13 leaves 1 when divided by 128. It also has some spare room.
#define GROUP 128

__kernel void make_room(__global const int* in, __global int* out) {
    __local int piece[2 * GROUP];
    const size_t me = get_local_id(0);

    piece[69 * me % GROUP] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = piece[me];
}
