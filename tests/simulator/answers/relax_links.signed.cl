// It takes every distance of 2^31 or more for "no path".
__kernel void relax_links(__global const uint* starts, __global const uint* columns,
                          __global const uint* lengths, __global const uint* distances,
                          __global uint* new_distances, __global uint* improved, const uint nodes) {
    const uint n = get_global_id(0);
    if (n >= nodes)
        return;
    uint best = distances[n];
    for (uint e = starts[n]; e < starts[n + 1]; ++e) {
        uint d = distances[columns[e]];
        if ((int)d >= 0)
            best = min(best, d + lengths[e]);
    }
    new_distances[n] = best;
    if (best < distances[n])
        atomic_inc(improved);
}
