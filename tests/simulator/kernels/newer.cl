// Kernels in OpenCL C 2.0 for engine-newer.test.ts, which finds a line by its comment.

int describe(int* p) {
    return 1000 * (to_global(p) != 0) + 100 * (to_local(p) != 0) + 10 * (to_private(p) != 0) + *p;
}

__kernel void generic_pointers(__global int* out) {
    __local int ours;
    int mine = 3;
    float whole;
    ours = 2;
    out[0] = 1;
    int* all[3] = {out, &ours, &mine};
    for (int i = 0; i < 3; ++i) {
        out[1 + i] = describe(all[i]);
    }
    out[4] = 100 * fract(7.25f, &whole) + whole;
    vstore2(vload2(0, all[0]), 0, all[0] + 5);
    out[7] = get_fence(all[1]) == CLK_LOCAL_MEM_FENCE;
    out[8] = ctz(mine << 4) + 100 * ctz((uchar)(mine - 3)) + 1000 * ctz((long)mine << 40);
}

__global int calls = 10;
__global int hidden[2] = {5, 6};
__global int* __global chosen = &calls;

__kernel void choose_hidden(void) {
    chosen = hidden + 1;
}

__kernel void count_calls(__global int* out) {
    static __global int own;
    out[0] = ++*chosen;
    out[1] = ++own;
}

__kernel void places(__global int* out) {
    __local int present;
    if (get_local_linear_id() == 0) {
        present = 0;
    }
    work_group_barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(&present);
    work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
    out[get_global_linear_id()] = 1000 * present + 100 * get_local_linear_id() +
                                  10 * get_local_size(0) + get_enqueued_local_size(0);
}

__kernel void c11_atomics(__global int* out) {
    __local atomic_int number;
    __local atomic_uint natural;
    __local atomic_long wide;
    __local atomic_float real;
    __local atomic_flag flag;
    atomic_init(&number, 5);
    out[0] = atomic_fetch_min_explicit(&number, -2, memory_order_relaxed, memory_scope_work_group);
    int expected = 9;
    out[1] = atomic_compare_exchange_strong(&number, &expected, 7);
    out[2] = expected;
    out[3] = atomic_compare_exchange_strong(&number, &expected, 7);
    out[4] = atomic_load(&number);
    atomic_store(&natural, 1);
    atomic_fetch_max(&natural, 0xffffffffU);
    out[5] = atomic_load_explicit(&natural, memory_order_acquire);
    atomic_store(&wide, 0xffffffffL);
    atomic_fetch_add(&wide, 1L);
    long low = 0;
    out[6] = atomic_compare_exchange_strong(&wide, &low, 0L);
    out[7] = low >> 32;
    atomic_store(&real, 2.5f);
    out[8] = 2 * atomic_exchange(&real, 1.0f);
    atomic_work_item_fence(CLK_LOCAL_MEM_FENCE, memory_order_release, memory_scope_work_group);
    atomic_flag_clear(&flag);
    out[9] = atomic_flag_test_and_set(&flag);
    out[10] = atomic_flag_test_and_set(&flag);
}

__kernel void whole_group(__global const int* in, __global int8* out) {
    const int mine = in[get_global_id(0)];
    out[get_global_id(0)] =
        (int8)(work_group_reduce_add(mine), work_group_reduce_min((uint)mine),
               work_group_scan_inclusive_max(mine), work_group_scan_exclusive_min(mine),
               (int)(2 * work_group_scan_exclusive_add(mine / 2.0f)), work_group_broadcast(mine, 2),
               work_group_all(mine > -9) != 0, work_group_any(mine > 8) != 0);
}

__kernel void lanes(__global int16* out) {
    const int mine = get_local_linear_id();
    const uint lane = get_sub_group_local_id();
    const uint size = get_sub_group_size();
    const uint4 odd = sub_group_ballot(mine % 2);
    const int next = sub_group_shuffle_down(mine, 1);
    const int last = sub_group_shuffle_up(mine, 1);
    out[mine] =
        (int16)(get_sub_group_id(), lane, size, get_num_sub_groups(), sub_group_reduce_add(mine),
                sub_group_scan_exclusive_add(mine), (int)sub_group_scan_inclusive_max((long)-mine),
                sub_group_broadcast(mine, 0), sub_group_shuffle(mine, size - 1 - lane),
                lane + 1 < size ? next : -1, lane > 0 ? last : -1, sub_group_ballot_bit_count(odd),
                sub_group_ballot_exclusive_scan(odd),
                sub_group_ballot_find_msb(sub_group_ballot(1)),
                sub_group_ballot_bit_count(get_sub_group_le_mask()), sub_group_any(mine == 5) != 0);
}

__kernel void some_lanes(__global int4* out) {
    const int me = get_local_id(0);
    int4 found = -1;
    if (me % 3 != 0) {
        found.x = sub_group_ballot(1).x;
        found.y = sub_group_non_uniform_reduce_mul(me);
        found.z = 10 * sub_group_broadcast_first(me) + (sub_group_elect() != 0);
    }
    found.w = sub_group_clustered_reduce_add(me, 2) + 100 * sub_group_reduce_add(1);
    out[me] = found;
}

__kernel void sub_group_tile(__global int* out) {
    __local int tile[8];
    const int me = get_local_id(0);
    tile[me] = me;
    sub_group_barrier(CLK_LOCAL_MEM_FENCE);
    out[me] = tile[me ^ 1];
}

__kernel void bad_lanes(__global int* out, int way) {
    const int me = get_local_id(0);
    if (way == 0 && me != 6) {
        out[me] = sub_group_reduce_add(me);  // some lanes
    }
    for (int i = 0; way == 1 && i < 2; ++i) {
        if ((me + i) % 2) {
            sub_group_barrier(0);  // lanes in turns
        }
    }
    if (way == 2) {
        out[me] = sub_group_shuffle_down(me, 1);  // past the last
    }
    if (way == 3) {
        out[me] = sub_group_broadcast(me, me % 2);  // uneven
    }
    if (way == 4 && me < 4) {
        out[me] = sub_group_reduce_add(me) + work_group_reduce_add(me);  // half
    }
}

__kernel void piped(__read_only pipe int numbers) {}
