// For a CPU, the host defines SOLO_TILE, the vectors for each work-item.
// For any device, it defines OPERATION as one of these.
#define SUM 1
#define MINIMUM 2
#define MAXIMUM 3

// [begin operation]
// COMBINE(a, IDENTITY) is a. A comparison with NaN is false, so a NaN in b never replaces a.
#if OPERATION == MINIMUM
#define COMBINE(a, b) ((b) < (a) ? (b) : (a))
#define IDENTITY INFINITY
#elif OPERATION == MAXIMUM
#define COMBINE(a, b) ((b) > (a) ? (b) : (a))
#define IDENTITY (-INFINITY)
#else
#define COMBINE(a, b) ((a) + (b))
#define IDENTITY 0.0f
#endif
// [end operation]

// The bits of an empty mailbox. As a float they are one of many NaNs.
#define EMPTY 0xFFFFFFFFU

#ifdef SOLO_TILE
typedef float16 Vector;
#define WIDTH 16
#else
typedef float4 Vector;
#define WIDTH 4
#endif

/// Combines the components of a vector. Some CPUs' compilers warn if a float16 is passed by value.
float vector_reduce(const Vector* vector) {
#ifdef SOLO_TILE
    const float8 eight = COMBINE((*vector).lo, (*vector).hi);
    const float4 four = COMBINE(eight.lo, eight.hi);
#else
    const float4 four = *vector;
#endif
    const float2 two = COMBINE(four.lo, four.hi);
    return COMBINE(two.x, two.y);
}

/// Combines one value from each work-item of the group, whose size must be a power of two.
/// Every work-item must call this, and work-item 0 gets the result. Each level of the tree combines
/// eight values, so a group of 1,024 needs only four barriers.
float group_reduce(float mine, __local float* results) {
    const uint id = get_local_id(0);
    for (uint left = get_local_size(0); left > 1; left /= 8) {
        const uint active = max(left / 8, 1U);
        if (id < left) {
            results[id] = mine;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < active) {
#pragma unroll
            for (uint k = 1; k < 8; ++k) {
                const float other = k < left ? results[id + k * active] : IDENTITY;
                mine = COMBINE(mine, other);
            }
        }
    }
    return mine;
}

// [begin climb]
/// Carries this group's value up a tree in which two groups meet at each mailbox. The first to
/// arrive leaves its value there and ends. The second combines the two, and goes to the next level.
void climb_tree(float value, __global uint* mailboxes, __global float* result) {
    // The mailboxes are nodes 1 to groups - 1, the groups are the leaves, and i's parent is i / 2.
    for (uint node = (get_num_groups(0) + get_group_id(0)) / 2; node > 0; node /= 2) {
        const uint bits = min(as_uint(value), EMPTY - 1);  // The NaN EMPTY becomes another NaN.
        const uint found = atomic_xchg(&mailboxes[node], bits);
        if (found == EMPTY) {
            return;
        }
        atomic_xchg(&mailboxes[node], EMPTY);
        value = COMBINE(value, as_float(found));
    }
    *result = value;
}
// [end climb]

/// Combines `values` into `*result`. Each work-item combines many vectors, each group combines its
/// work-items' values, and the groups meet at the mailboxes. Every mailbox must be EMPTY before the
/// launch, and is EMPTY again after it.
__kernel void reduce_one_launch(__global const float* values, const uint count,
                                __global uint* mailboxes, __global float* result,
                                __local float* results) {
#ifdef SOLO_TILE
    const uint first = get_global_id(0) * SOLO_TILE;
    const uint end = min(first + SOLO_TILE, count / WIDTH);
    const uint stride = 1;
#else
    const uint first = get_global_id(0);
    const uint end = count / WIDTH;
    const uint stride = get_global_size(0);
#endif

    // Less than one vector is left at the end. Loading it first overlaps it with the other loads.
    float rest = IDENTITY;
    for (uint i = count / WIDTH * WIDTH + get_global_id(0); i < count; i += get_global_size(0)) {
        rest = COMBINE(rest, values[i]);
    }

    // [begin loop]
    __global const Vector* vectors = (__global const Vector*)values;
    Vector columns = IDENTITY;
    for (uint i = first; i < end; i += 8 * stride) {
        Vector loaded[8];  // All eight loads start before the first one is needed.
#pragma unroll
        for (uint k = 0; k < 8; ++k) {
            loaded[k] = i + k * stride < end ? vectors[i + k * stride] : (Vector)IDENTITY;
        }
        Vector batch = IDENTITY;  // A sum of its own keeps the chain of additions short.
#pragma unroll
        for (uint k = 0; k < 8; ++k) {
            batch = COMBINE(batch, loaded[k]);
        }
        columns = COMBINE(columns, batch);
    }
    // [end loop]
    const float whole = vector_reduce(&columns);

    const float ours = group_reduce(COMBINE(whole, rest), results);
    if (get_local_id(0) == 0) {
        climb_tree(ours, mailboxes, result);
    }
}
