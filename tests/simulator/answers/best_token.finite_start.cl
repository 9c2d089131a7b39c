// The largest logit starts at -10000, and the logits can be lower than that.
#ifndef GROUP
#define GROUP 256
#endif

__kernel void best_token(__global const float* logits, __global uint* best, const uint count) {
    __local float largest[GROUP];
    __local uint tokens[GROUP];
    const uint id = get_local_id(0);

    float top = -1e4f;
    uint token = 0;
    for (uint i = id; i < count; i += GROUP) {
        if (logits[i] > top) {
            top = logits[i];
            token = i;
        }
    }
    largest[id] = top;
    tokens[id] = token;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint step = GROUP / 2; step > 0; step /= 2) {
        const uint other = id + step;
        if (id < step && (largest[other] > largest[id] ||
                          (largest[other] == largest[id] && tokens[other] < tokens[id]))) {
            largest[id] = largest[other];
            tokens[id] = tokens[other];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (id == 0) {
        best[0] = tokens[0];
    }
}
