// Every kernel here takes the same four buffers, with 32 elements for each work-item. `a` and `b`
// hold random numbers from 0 to 1, and `r` random bits. A group of one row means a range of one
// dimension, and any other a square range.
#define KERNEL(name, across, down)                                             \
    __kernel __attribute__((reqd_work_group_size(across, down, 1))) void name( \
        __global const float* a, __global const float* b, __global float* out, \
        __global const uint* r)

#define I ((uint)get_global_id(0))
#define L ((uint)get_local_id(0))
#define ITEMS ((uint)get_global_size(0))
#define X ((int)get_global_id(0))
#define Y ((int)get_global_id(1))
#define SIDE ((int)get_global_size(0))
#define LX ((int)get_local_id(0))
#define LY ((int)get_local_id(1))
#define WAIT barrier(CLK_LOCAL_MEM_FENCE)
#define COUNTERS ((__global uint*)out)
