#define GROUP 32  // The checker launches groups of this size, one for each GROUP * EACH elements.
#define EACH 8

__kernel void coalesce_copy(__global const int* in, __global int* out, const uint count) {
    const size_t start = get_group_id(0) * GROUP * EACH;
    const size_t me = get_local_id(0);
    for (size_t turn = 0; turn < EACH; ++turn) {
        const size_t i = start + me * EACH + turn;
        if (i < count) {
            out[i] = in[i];
        }
    }
}
