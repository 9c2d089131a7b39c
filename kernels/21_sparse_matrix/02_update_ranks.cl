/// Gives each node its new rank. `total[0]` is the sum of `received`.
__kernel void update_ranks(__global const float* received, __global const float* total,
                           const float damping, __global float* ranks, const uint nodes) {
    const uint node = get_global_id(0);
    if (node < nodes) {
        const float rest = (1 - damping * total[0]) / nodes;
        ranks[node] = damping * received[node] + rest;
    }
}
