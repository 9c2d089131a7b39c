__kernel void heat_step(__global const float* now, __global float* next, const int width,
                        const int height) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    // TODO
}
