__kernel void shop_totals(__global const uchar* shops, __global const uint* amounts,
                          __global uint* totals, const uint count) {
    const size_t i = get_global_id(0);
    if (i < count) {
        totals[shops[i]] += amounts[i];
    }
}
