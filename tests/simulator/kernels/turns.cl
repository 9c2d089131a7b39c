// Kernels for engine-turns.test.ts, which finds a line by its comment.
#define ME get_local_id(0)

void wait(void) {
    barrier(CLK_LOCAL_MEM_FENCE);  // in a function
}

__kernel void apart(int way) {
    for (int i = 0; way == 0 && i < 2; ++i) {
        if ((ME + i) % 2) {
            barrier(CLK_LOCAL_MEM_FENCE);  // for
        }
    }
    int i = 0;
    while (way == 1 && i < 2) {
        if ((ME + i++) % 2) {
            continue;
        }
        wait();
    }
    for (i = 0; way == 2 && i < 2; ++i) {
        for (int j = 0; j < 3 && i == ME % 2; ++j) {
            barrier(CLK_LOCAL_MEM_FENCE);  // nested
        }
    }
again:
    if (way == 3 && (ME + i) % 2) {
        barrier(CLK_LOCAL_MEM_FENCE);  // goto
    }
    if (way == 3 && ++i < 2) {
        goto again;
    }
    if (way == 4 && ME < 2) {
        wait();  // one call
    } else if (way == 4) {
        wait();  // another call
    }
}

__kernel void together(__global int* out) {
    int sum = 0;
    for (int round = 0; round < 3; ++round) {
        int i = 0;
        do {
            sum += 1;
        } while (i++ < ME);
        for (int j = ME; j < ME + round; ++j) {
            wait();
        }
        if (round == 1) {
            continue;
        }
        wait();
    }
    if (ME == 0) {
        goto mend;
    }
back:
    barrier(CLK_LOCAL_MEM_FENCE);
    out[ME] = sum;
    return;
mend:
    sum += 100;
    goto back;
}

/// Way 0 is right. Way 1 keeps its first sum, and way 2 does not try again.
__kernel void add_up(__global uint* total, int way) {
    uint found = atomic_or(total, 0), guess;
    const uint first = found + get_global_id(0) + 1;
    do {
        guess = found;
        found = atomic_cmpxchg(total, guess, way == 1 ? first : guess + get_global_id(0) + 1);
    } while (found != guess && way != 2);
}

__kernel void tickets(__global int* counter, __global int* out) {
    out[2 * ME] = atomic_inc(counter);
    out[2 * ME + 1] = atomic_inc(counter);
}

int get_num_calls(__global int* count) {
    return ++count[0];
}

__kernel void endless(__global int* out, int way) {
    int sum = 0;
    for (int i = 0; way == 0 && i < 5;) {  // no step
        out[0] = ++sum;
    }
    for (size_t i = 9; way == 1 && i >= 0; --i) {  // no sign
        sum += i % 2 ? 1 : get_num_calls(out);
    }
    for (uchar i = 0; way == 2 && i < 256 + sum; ++i) {  // too narrow
        out[0] += i;
    }
    while (way == 3 && atomic_or(out, 0) == 0) {  // never released
        wait();
    }
}

/// Each of these loops ends, after `length` turns.
__kernel void finite(__global int* out, int way, int length) {
    for (int i = 0; way == 0 && i < length; ++i) {  // counter
    }
    while (way == 1 && get_num_calls(out) < length) {  // memory
    }
    bool done = false;
    for (int i = 0; way == 2 && !done; ++i) {  // flag
        if (i == length) {
            done = true;
        }
    }
    __local int stop;
    stop = 0;
    for (int i = 0; way == 3 && !stop; i += ME) {  // another's counter
        wait();
        if (i == length) {
            stop = 1;
        }
        wait();
    }
    for (int i = 0; way == 4 && i < length; ++i) {  // outer
        for (int j = 0; j < 2; ++j) {
        }
    }
}

__kernel void copy_one(__global const int* from, __global int* to) {
    to[get_global_id(0)] = from[get_global_id(0)] + 1;
}

__kernel void roomy(__global int* out) {
    __local int tile[10];
    short mine[3];
    out[0] = tile[0] = mine[0] = 1;
}
