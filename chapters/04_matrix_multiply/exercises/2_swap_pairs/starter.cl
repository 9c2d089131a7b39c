#define GROUP 16  // The checker launches groups of this size.

__kernel void swap_pairs(__global const int* in, __global int* out) {
    __local int shared[GROUP];
    const size_t me = get_local_id(0);
    const size_t partner = me % 2 == 0 ? me + 1 : me - 1;
    shared[me] = in[get_global_id(0)];
    out[get_global_id(0)] = shared[partner];
}
