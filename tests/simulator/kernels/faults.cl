// Kernels for engine-faults.test.ts, which finds each line that it expects by its comment.

__kernel void overrun(__global int* a, __global int* b, long index) {
    b[0] = a[index];  // read
    a[index] = 9;     // write
}

__kernel void forged(__global int* out, ulong address) {
    *(__global int*)address = 9;
    out[0] = *(__global int*)address;
}

__kernel void past_the_row(__global int* out, int x) {
    __local int tile[2][4];
    __local int* end = &tile[0][4];
    tile[0][x] = end - tile[0];  // row
}

__constant int table[2] = {1, 2};

__kernel void overwrite(__global int* out) {
    *(__global int*)(size_t)table = 5;  // constant
    out[0] = table[0];
}

__kernel void misaligned(__global int* data) {
    vstore4(vload4(0, data + 1), 0, data);
    *(__global int4*)(data + 1) = 0;  // cast
}

__kernel void divide(__global long* out, int by) {
    out[0] = 7 / by;  // divide
    out[1] = 7L % by;
    out[2] = 1;
}

int passed(int value) {
    return value;
}

__kernel void unset(__global int* out, int use) {
    int never;
    int kept[1];
    kept[0] = passed(never + 1);    // first read
    if (use == 1 && kept[0] > 0) {  // branch
    }
    if (use == 2) {
        out[kept[0]] = 1;  // address
    }
    if (use == 3) {
        out[0] = kept[0];  // store
    }
    kept[0] = 0;
    out[kept[0]] = kept[0];
}

__kernel void unset_local(__global int* out) {
    __local int count;
    if (get_group_id(0) == 0) {
        count = 0;
    }
    out[0] = atomic_inc(&count);  // count
}

__kernel void unset_array(__global int* out) {
    int mine[1];
    if (get_global_id(0) == 0) {
        mine[0] = 1;
    }
    out[0] = mine[0];  // mine
}

typedef struct {
    char set;
    int unset;
} Pair;

__kernel void partly_set(__global int* out, int use) {
    int4 vector;
    vector.x = 1;
    vector.yz = 2;
    Pair pair, copy;
    pair.set = 1;
    copy = pair;
    out[0] = vector.x + copy.set;
    if (use) {
        out[0] = vector.w;  // component
    }
}

__kernel void barriers(int way) {
    if (get_local_id(0) < 3) {
        barrier(CLK_LOCAL_MEM_FENCE);  // some
    } else if (way == 1) {
        barrier(CLK_LOCAL_MEM_FENCE);  // others
    }
}

__kernel void bad_copy(__global int* in, int way) {
    __local int tile[4];
    const int count = way == 0 ? 5 : way == 1 ? get_local_id(0) + 1 : 4;
    event_t event = async_work_group_copy(tile, in, count, 0);  // copy
    if (way < 2) {
        wait_group_events(1, &event);
    }
}

int sum_to(int end) {
    int sum = 0;
    for (int i = 0; i < end; ++i) {
        sum += i;
    }
    return sum;
}

__kernel void endless(__global int* out, int way) {
    for (int i = 0; i < 3; ++i) {
        for (uint j = 0; way == 0 && j >= 0; ++j) {  // middle
            for (int k = 0; k < 9; ++k) {
                out[0] = sum_to(50);
            }
        }
    }
    while (way == 1) {  // waiting
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    while (way == 2) {
        printf("%d\n", way);
    }
}

int factorial(int n) {
    return n > 1 ? n * factorial(n - 1) : 1;  // recursion
}
__kernel void recursive(__global int* out) {
    out[0] = factorial(3);
}

int missing(int value);
__kernel void calls_missing(__global int* out) {
    if (out[0] == 12345) {
        out[0] = missing(1);  // missing
    }
}

__kernel void assembly(__global int* out) {
    __asm__("nop");  // assembly
}

__kernel void half_sum(__global _Float16* out) {
    out[0] += out[1];  // half
}

__kernel void huge_private(__global int* out) {
    int huge[1 << 28];
    out[0] = huge[0];
}

__kernel void large_private(__global int* out) {
    int large[1 << 17];
    barrier(CLK_LOCAL_MEM_FENCE);
}

__kernel void huge_local(__global int* out) {
    __local int huge[1 << 28];
    out[0] = huge[0];
}

__kernel __attribute__((reqd_work_group_size(4, 2, 1))) void fixed(__local int* scratch) {}
