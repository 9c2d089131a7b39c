#define GROUP 64

__kernel void softmax(__global const float* scores, __global float* probabilities,
                      const uint cols) {
    __local float shared[GROUP];
    const uint id = get_local_id(0);
    const uint start = get_group_id(0) * cols;

    float largest = -INFINITY;
    for (uint col = id; col < cols; col += GROUP) {
        largest = fmax(largest, scores[start + col]);
    }
    shared[id] = largest;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint reach = GROUP / 2; reach > 0; reach /= 2) {
        if (id < reach) {
            shared[id] = fmax(shared[id], shared[id + reach]);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    largest = shared[0];
    barrier(CLK_LOCAL_MEM_FENCE);  // All have read before any writes again.

    float sum = 0.0f;
    for (uint col = id; col < cols; col += GROUP) {
        sum += exp(scores[start + col] - largest);
    }
    shared[id] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint reach = GROUP / 2; reach > 0; reach /= 2) {
        if (id < reach) {
            shared[id] += shared[id + reach];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    for (uint col = id; col < cols; col += GROUP) {
        probabilities[start + col] = exp(scores[start + col] - largest) / shared[0];
    }
}
