#ifndef GROUP
#define GROUP 64
#endif

// A group is ACROSS work-items wide and DOWN tall. Eight floats side by side fill a sector.
#define ACROSS (GROUP < 8 ? GROUP : 8)
#define DOWN (GROUP / ACROSS)

__kernel void column_sums(__global const float* matrix, __global float* sums, const uint rows,
                          const uint cols) {
    __local float parts[DOWN][ACROSS];
    const uint x = get_local_id(0) % ACROSS;
    const uint y = get_local_id(0) / ACROSS;
    const uint col = get_group_id(0) * ACROSS + x;

    // Add up this work-item's rows of column `col`, and then combine the partial sums.
}
