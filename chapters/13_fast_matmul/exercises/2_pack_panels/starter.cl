#define WIDTH 4  // The columns in a panel.

__kernel void pack_panels(__global const float* b, __global float* packed, const uint n,
                          const uint k) {
    const size_t col = get_global_id(0);
    const size_t row = get_global_id(1);
    // TODO
}
