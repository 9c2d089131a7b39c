__kernel void relax_links(__global const uint* starts, __global const uint* columns,
                          __global const uint* lengths, __global const uint* distances,
                          __global uint* new_distances, __global uint* improved, const uint nodes) {
    const uint node = get_global_id(0);
    if (node >= nodes) {
        return;
    }
    uint shortest = distances[node];
    for (uint entry = starts[node]; entry < starts[node + 1]; ++entry) {
        const uint before = distances[columns[entry]];
        if (before != UINT_MAX) {
            if (before + lengths[entry] < shortest) {
                shortest = before + lengths[entry];
                atomic_inc(improved);
            }
        }
    }
    new_distances[node] = shortest;
}
