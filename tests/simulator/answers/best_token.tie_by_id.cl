// Of two equal logits, the tree keeps that of the lower work-item, and not the lower token.
#ifndef GROUP
#define GROUP 256
#endif

__kernel void best_token(__global const float* logits, __global uint* best, const uint count) {
    __local float largest[GROUP];
    __local uint tokens[GROUP];
    const uint id = get_local_id(0);

    float my_largest = -INFINITY;
    uint my_token = 0;
    for (uint token = id; token < count; token += GROUP) {
        const float logit = logits[token];
        if (logit > my_largest) {
            my_largest = logit;
            my_token = token;
        }
    }
    largest[id] = my_largest;
    tokens[id] = my_token;

    for (uint reach = GROUP / 2; reach > 0; reach /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        const uint other = id + reach;
        if (id < reach && largest[other] > largest[id]) {
            largest[id] = largest[other];
            tokens[id] = tokens[other];
        }
    }
    if (id == 0) {
        best[0] = tokens[0];
    }
}
