#define GROUP 16  // The checker launches groups of this size.

__kernel void coldest_cell(__global const float* cells, __global uint* coldest, const uint count) {
    __local float values[GROUP];
    __local uint places[GROUP];
    const uint me = get_local_id(0);
    const uint i = get_global_id(0);
    values[me] = i < count ? cells[i] : INFINITY;
    places[me] = i;
    for (uint active = GROUP / 2; active > 0; active /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < active) {
            const float value = values[me + active];
            const uint place = places[me + active];
            if (value < values[me] || (value == values[me] && place < places[me])) {
                values[me] = value;
                places[me] = place;
            }
        }
    }
    if (me == 0) {
        coldest[get_group_id(0)] = places[0];
    }
}
