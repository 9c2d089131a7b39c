__kernel void write_pieces(__global const int* values, __global int* slots, const uint tiles,
                           const uint steps, const uint share) {
    const uint item = get_global_id(0);
    const uint end = min(item * share + share, tiles * steps);
    for (uint next = item * share; next < end;) {
        const uint tile = next / steps;
        const uint piece_end = min(end, tile * steps + steps);
        int sum = 0;
        for (; next < piece_end; ++next) {
            sum += values[next];
        }
        slots[item + tile] = sum;
    }
}
