__kernel void early_and_late(__global const uchar* pixels, __global uint* sums, const uint runs) {
    const uint run = get_global_id(0);
    if (run >= runs) {
        return;
    }
    const uint4 early = convert_uint4(as_ushort4(vload8(run, pixels)));
    const uint4 late = convert_uint4(as_ushort4(vload8(run, pixels + 2)));
    const uint4 both = (early >> 8) + (late & 255);
    uint8 all = 0;
    all.even = (early & 255) + both;
    all.odd = both + (late >> 8);
    vstore8(all, run, sums);
}
