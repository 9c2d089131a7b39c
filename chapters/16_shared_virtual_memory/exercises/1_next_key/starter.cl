__kernel void next_key(__global const int* keys, __global const int* left,
                       __global const int* right, __global const int* wanted, __global int* found,
                       const uint count) {
    const size_t i = get_global_id(0);
    // TODO
}
