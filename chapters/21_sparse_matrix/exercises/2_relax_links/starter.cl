__kernel void relax_links(__global const uint* starts, __global const uint* columns,
                          __global const uint* lengths, __global const uint* distances,
                          __global uint* new_distances, __global uint* improved, const uint nodes) {
    // TODO
}
