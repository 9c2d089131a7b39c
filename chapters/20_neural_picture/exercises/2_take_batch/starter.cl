__kernel void take_batch(__global const half* waves, __global float* batch, const uint first,
                         const uint pixels, const uint rows, const uint cols4) {
    const uint i = get_global_id(0);
    // Read four halves, and write them as float4 number i of the batch.
}
