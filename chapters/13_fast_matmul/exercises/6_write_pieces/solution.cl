__kernel void write_pieces(__global const int* values, __global int* slots, const uint tiles,
                           const uint iterations, const uint per_item) {
    const uint item = get_global_id(0);
    const uint end = min(item * per_item + per_item, tiles * iterations);
    for (uint next = item * per_item; next < end;) {
        const uint tile = next / iterations;
        const uint piece_end = min(end, tile * iterations + iterations);
        int sum = 0;
        for (; next < piece_end; ++next) {
            sum += values[next];
        }
        slots[item + tile] = sum;
    }
}
