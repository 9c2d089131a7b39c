__kernel void add_sparks(__global const uint* places, __global const float* amounts,
                         __global float* cells, const uint count) {
    const size_t i = get_global_id(0);
    if (i < count) {
        cells[places[i]] += amounts[i];
    }
}
