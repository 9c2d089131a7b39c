// One work-item does it all. The idle groups beside it must not lower the estimate.
__kernel void search(__global const int* links, __global int* distances, __global int* queue,
                     int count, int start, int most_steps) {
    if (get_global_id(0) != 0) return;
    for (int node = 0; node < count; ++node) distances[node] = node == start ? 0 : -1;
    queue[0] = start;
    for (int next = 0, length = 1; next < length; ++next) {
        const int from = queue[next], steps = distances[from];
        for (int i = 4 * from; i < 4 * from + 4 && steps < most_steps; ++i) {
            const int to = links[i];
            if (to != -1 && distances[to] == -1) {
                distances[to] = steps + 1;
                queue[length++] = to;
            }
        }
    }
}

void plan(__global const int* links, __global int* distances, int count, int start, int most_steps) {
    launch(search, range(500), range(1), links, distances, create_buffer(4 * count), count, start, most_steps);
}
