// The kernels that the driver's tests share, so that they are compiled once.

kernel void bump(global int* a) {
    a[get_global_id(0)] += 1;
}

kernel void move(global const int* restrict from, global int* to) {
    to[get_global_id(0)] = from[get_global_id(0)];
}

kernel void bump_alternate(global int* a, int odd) {
    a[2 * get_global_id(0) + odd] += 1;
}

kernel void group_size(global int* sizes) {
    if (get_global_id(0) == 0 && get_global_id(1) == 0) {
        vstore2((int2)(get_local_size(0), get_local_size(1)), 0, sizes);
    }
}

typedef struct {
    char tag;
    long amount;
} Parcel;

__attribute__((reqd_work_group_size(4, 1, 1))) kernel void unpack(global int* out,
                                                                  local int* scratch, Parcel parcel,
                                                                  int3 more) {
    local int own[100];
    const size_t i = get_local_id(0);
    own[i] = scratch[i] = parcel.tag + parcel.amount + more.z;
    out[i] = own[i] + scratch[i];
}

kernel void greet(int number) {
    printf("Hello from a kernel, %d times.\n", number);
}

kernel void sample(read_only image2d_t image, sampler_t sampler, global int* out) {
    const int x = get_global_id(0);
    out[x] = read_imagei(image, sampler, (int2)(x, 1)).x;
}

kernel void paint(write_only image2d_t image) {
    const int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagei(image, at, (int4)(10 * at.y + at.x));
}

kernel void last_pixels(read_only image1d_array_t rows, read_only image3d_t block,
                        read_only image1d_buffer_t line, global int* out) {
    out[0] = read_imagei(rows, (int2)(2, 1)).x;
    out[1] = read_imagei(block, (int4)(2, 1, 1, 0)).x;
    out[2] = read_imagei(line, 11).x;
}
