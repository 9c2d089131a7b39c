__kernel void add_row(__global const int* matrix, __global const int* extra, __global int* sum,
                      const uint rows, const uint cols) {
    // TODO
}
