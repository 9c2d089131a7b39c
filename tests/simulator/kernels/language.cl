// Kernels for engine.test.ts. They share a file because Clang takes a while to start.

typedef struct {
    char tag;
    float4 place;
    short counts[3];
} Particle;
typedef struct __attribute__((packed)) {
    uchar first;
    uint second;
} Packed;
typedef union {
    float number;
    uint bits;
    uchar bytes[4];
} Word;

__constant int primes[100] = {2, 3, 5, 7};
__constant Particle still = {'s', (float4)(1.5f, 2, 3, 4), {7, 8, 9}};
__constant char* __constant words[] = {"zero", "ö\"ne\\"};

Particle moved(Particle particle, float by) {
    particle.place += by;
    particle.counts[2] -= 1;
    return particle;
}

__kernel void structs(Particle given, __global float* out, __global const Packed* packed) {
    const Particle after = moved(given, 0.5f);
    given.tag += 1;
    __global float* mine = out + 6 * get_global_id(0);
    mine[0] = after.place.w;
    mine[1] = given.place.w;
    mine[2] = after.counts[2];
    mine[3] = given.tag;
    mine[4] = moved(still, 1).place.x;
    mine[5] = packed[1].second;
}

__kernel void tables(__global int* out) {
    Word word = {.number = 1.0f};
    int listed[3] = {4, 5, 6};
    int zeros[40] = {0};
    int grid[2][3];
    for (int i = 0; i < 6; ++i) {
        grid[i / 3][i % 3] = i * i;
    }
    vstore8((int8)(word.bits, word.bytes[3], listed[2], zeros[39], grid[1][1], primes[3],
                   primes[99], words[0][1]),
            0, out);
}

void advance(__global int** pointer) {
    *pointer += 2;
}

__kernel void pointers(__global int* a, __global int* b, __global int* none, __global int* out) {
    __global int* both[2] = {a, b};
    advance(&both[1]);
    __global int* before = a - 1;
    vstore8((int8)(*both[1], both[1] - b, before < a, before[1], a == b, none == 0,
                   ((__global uchar*)a)[1], *(__global int*)((size_t)b + 4)),
            0, out);
}

__kernel void choices(__global int* out) {
    const int id = get_global_id(0);
    int result = 0;
    switch (id - 1) {
        case -1:
            result = 10;
            break;
        case 0:
            result = 20;
        case 1:
            result += 1;
            break;
        default:
            goto done;
    }
    do {
        result *= 2;
    } while (result < 4 && id > 0);
    switch ((long)id << 32) {
        case 1L << 32:
            result += 100;
    }
done:
    out[id] = result;
}

__kernel void counting(__global int* out) {
    size_t i = 0;
    out[i++] = 7;
    const int before = i++;
    out[i] = before;
}

__kernel void vectors(__global int3* threes, char3 given, __global int* out) {
    threes[1] = threes[0].zyx + convert_int3(given);
    uchar16 bytes = (uchar16)(250);
    bytes.s0f += (uchar2)(10, 5);
    long2 longs = (long2)(1L << 40, -1) >> 8;
    short8 signs = (short8)(-2, -1, 0, 1, 2, 3, 4, 5) < (short8)0;
    int4 picked = (int4)(1, -1, 0, -5) ? (int4)(7) : (int4)(9);
    vstore8((int8)(as_int4(bytes).x, bytes.sf, longs.x >> 32, longs.y, signs.s1, signs.s2, picked.x,
                   picked.w),
            0, out);
    vstore3(vload3(1, out), 3, out);
    vstore4(shuffle2((int2)(1, 2), (int2)(3, 4), (uint4)(3, 0, 6, 5)), 3, out);
}

__kernel void folded(__global int* out) {
    out[0] = as_uchar4(0x01020304).y;
    out[1] = as_long((int2)(3)) >> 32;
    out[2] = as_int((as_uchar4(0x010203ff) + (uchar4)(1)).wzyx);
    out[3] = (size_t)&primes[3] - (size_t)primes;
}

__kernel void components(__global int4* shared) {
    shared[0][get_global_id(0)] = 5;
    shared[1].yw = (int2)(6, 7);
    shared[2].x = shared[3].z;
}

__kernel void longs(__global const ulong* in, __global ulong* out) {
    const size_t id = get_global_id(0);
    const ulong a = in[2 * id], b = in[2 * id + 1];
    const long c = a, d = b;
    vstore16((ulong16)(a + b, a - b, a * b, a / b, a % b, c / d, c % d, a << b, a >> b, c >> d,
                       a & b, a ^ b, a < b, c < d, (int)a, (ushort)a),
             id, out);
}

__kernel void floats(__global const long* in, __global double* out) {
    const float zero = in[0], nan = zero / zero;
    out[0] = (float)in[1];
    out[1] = (double)(ulong)in[2];
    out[2] = (long)(zero - 3e10f);
    out[3] = (zero + 0.1f) * 3;
    out[4] = (zero + 0.1) * 3;
    out[5] = (nan != nan) + 2 * (nan < 1) + 4 * (nan >= 1) + 8 * (zero <= 0);
    out[6] = -zero;
    float whole;
    out[7] = modf(zero + 2.25f, &whole);
    out[8] = whole;
}

float passed(float value) {
    return value;
}

__kernel void payloads(__global float* in, __global float* out, float given) {
    __local float held;
    held = in[0];
    float2 pair = (float2)(held, 0).yx;
    out[0] = passed(pair.y);
    out[1] = given > 0 ? 0 : given;
    out[2] = select(0.0f, in[0], 1);
    out[3] = bitselect(in[0], 0.0f, 0.0f);
    atomic_xchg(&out[4], as_float(as_uint(in[0])));
    out[5] = atomic_xchg(&in[0], 0.0f);
    out[6] = as_float(0x7f800001);
    out[7] = -given;
}

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

__kernel void atomics(__global int* ints, __global long* wide) {
    const int id = get_global_id(0);
    atomic_add(&ints[0], id);
    atomic_dec(&ints[1]);
    atomic_min(&ints[2], 1 - id);
    atomic_max((__global uint*)&ints[3], 1 - id);
    atomic_cmpxchg(&ints[4], 0, id + 10);
    atom_or(&ints[5], 1 << id);
    ints[6 + id] = atomic_inc(&ints[10]);
    atom_add(&wide[0], 1L << 31);
    atom_min(&wide[1], -((long)id << 40));
}

__kernel void halves(__global half* stored, __global float* out) {
    vstore_half(1.0f / 3, 0, stored);
    vstore_half_rtp(1.0 / 3, 1, stored);
    vstorea_half3((float3)(1, -2, 65536), 1, stored);
    vstore3(vloada_half3(1, stored), 0, out);
    out[3] = vload_half2(0, stored).x;
}

__kernel void reverse(__global int* data, __local int* given) {
    __local int own[4];
    const int id = get_local_id(0);
    own[id] = data[get_global_id(0)];
    given[id] = get_group_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    data[get_global_id(0)] = own[3 - id] + 100 * given[0];
}

__kernel void copies(__global const short2* in, __global short2* out) {
    __local short2 tile[4];
    event_t event = async_work_group_strided_copy(tile, in, 2, 2, 0);
    async_work_group_copy(tile + 2, in + 3, 2, event);
    wait_group_events(1, &event);
    event = async_work_group_copy(out, tile, 4, 0);
    wait_group_events(1, &event);
}

__kernel void where(__global uint* out) {
    if (get_global_id(0) == 13 && get_global_id(1) == 25 && get_global_id(2) == 31) {
        vstore8(convert_uint8((ulong8)(get_work_dim(), get_local_id(1), get_group_id(1),
                                       get_num_groups(0), get_global_size(1), get_global_offset(2),
                                       get_local_size(3), get_global_id(3))),
                0, out);
    }
}

__kernel void hello(void) {
    printf("%d %s %v2hd %.1f\n", (int)get_global_id(0), words[1], (short2)(-1, 2), 0.5f);
}

inline int twice(int value) {
    return 2 * value;
}

__kernel void inner(__global int* out, int größe) {
    *out = twice(größe);
}

__kernel void outer(__global int* out) {
    inner(out + 1, 21);
}

__kernel void watched(__global int* out, uint count) {
    float4 vector = 0.1f;
    __global int* next = out + 1;
    for (int i = -1; i < 0; ++i) {
    }
    for (int i = 5; i < 6; ++i) {
        int later;
        *next = twice(i);
        later = 1;
    }
}

__kernel void very_long(__global ulong* data) {
    const unsigned long long product = data[0] * 0xfedcba9876543210ULL;
    const long long negative = -(long long)data[0] * 1000;
    data[1] = product >> 64;
    data[2] = product % 1000003;
    data[3] = negative / 3000;
    data[4] = (negative < 0) + 2 * (product > data[0]) + 4 * (negative >> 100 == -1);
    data[5] = (long long)((double)negative / -4000);
    data[6] = ((product ^ (1ULL << 70)) | 5) >> 8;
}

__kernel void copy_some(__global uchar* data, int count) {
    __builtin_memmove(data + 1, data, count);
    __builtin_memset(data + 5, 9, count - 1);
}

__kernel void changing_index(__global int* data, uint far) {
    int i = 0;
    data[i++] = 2;
    data[i] = 3;
    i = data[i];
    const int before = i++;
    data[before] = i = i * i;
    (data - far)[far + 2] = before;
}
