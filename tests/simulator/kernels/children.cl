// Kernels for engine-children.test.ts, which finds a line by its comment.
#define ENQUEUE(...) enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_WAIT_KERNEL, __VA_ARGS__)

/// Appends a digit to the number in `log`, so that the order of the calls can be read.
void note(__global int* log, const int digit) {
    log[0] = 10 * log[0] + digit;
}

typedef struct {
    char small;
    __global int* to;
} Target;

__kernel void captures(__global int* out, queue_t queue) {
    int number = 4;
    const float4 vector = (float4)(1, 2, 3, 4);
    const Target target = {7, out + 1};
    int (^times)(int) = ^(int x) {
      return x * number;
    };
    number = times(5);
    const size_t offset[2] = {10, 20}, global_size[2] = {2, 2}, group[2] = {2, 1};
    out[0] = enqueue_kernel(
        queue, CLK_ENQUEUE_FLAGS_WAIT_WORK_GROUP, ndrange_2D(offset, global_size, group), ^{
          target.to[get_global_linear_id()] = number + target.small + (int)vector.z +
                                              100 * get_global_id(1) + 10000 * get_group_id(1);
        });
    number = 0;
}

__kernel void scratch(__global int* out, uint bytes) {
    void (^mirror)(__local void*, __local void*) = ^(__local void* first, __local void* second) {
      const int me = get_local_id(0);
      ((__local int*)first)[me] = get_global_id(0);  // scratch
      ((__local int*)second)[me] = 10;
      barrier(CLK_LOCAL_MEM_FENCE);
      out[1 + get_global_id(0)] =
          ((__local int*)first)[get_local_size(0) - 1 - me] + ((__local int*)second)[me];
    };
    out[0] = ENQUEUE(ndrange_1D(5, 3), mirror, bytes, 12U);
}

void branch(__global int* log, const int depth) {
    note(log, depth);
    for (int i = 0; i < 2 && depth < 3; ++i) {
        ENQUEUE(ndrange_1D(1), ^{
          branch(log, depth + 1);
        });
    }
}

__kernel void tree(__global int* log) {
    branch(log, 1);
}

__kernel void ordered(__global int* log) {
    const queue_t queue = get_default_queue();
    clk_event_t gate = create_user_event(), first, marker;
    ENQUEUE(ndrange_1D(1), 1, &gate, &first, ^{
      note(log, 3);
      ENQUEUE(ndrange_1D(1), ^{
        note(log, 4);
      });
    });
    enqueue_marker(queue, 1, &first, &marker);
    ENQUEUE(ndrange_1D(1), 1, &marker, NULL, ^{
      note(log, 5);
    });
    ENQUEUE(ndrange_1D(1), ^{
      note(log, 2);
      set_user_event_status(gate, CL_COMPLETE);
      release_event(gate);
    });
    release_event(first);
    release_event(marker);
    note(log, 1);
}

__kernel void siblings(__global int* log, __global int* status) {
    const int me = get_global_id(0);
    status[me] = ENQUEUE(ndrange_1D(1), ^{
      note(log, me + 1);
    });
}

__kernel void questions(__global int* out) {
    void (^nothing)(void) = ^{
    };
    clk_event_t event = CLK_NULL_EVENT;
    out[0] = is_valid_event(event);
    out[1] = ENQUEUE(ndrange_1D(1), 1, &event, NULL, nothing);
    out[2] = ENQUEUE(ndrange_1D(2048, 2048), nothing);
    out[3] = ENQUEUE(ndrange_1D(0), 0, NULL, &event, ^{
      out[3] = 1;
    });
    retain_event(event);
    release_event(event);
    out[4] = is_valid_event(event);
    release_event(event);
    out[5] = is_valid_event(event);
    out[6] = get_kernel_work_group_size(nothing);
    out[7] = get_kernel_sub_group_count_for_ndrange(ndrange_1D(70, 70), nothing);
}

__kernel void bad_captures(__global int* out, int way) {
    __local int ours;
    int mine = ours = 1;
    int* pointer = way == 0 ? &mine : way == 1 ? (int*)&ours : (int*)out;
    ENQUEUE(ndrange_1D(1), ^{
      out[0] = *pointer;  // pointer
    });
}

__kernel void gated(__global int* log, int status) {
    clk_event_t gate = create_user_event();
    void (^child)(void) = ^{
      note(log, 1);
    };
    ENQUEUE(ndrange_1D(1), 1, &gate, NULL, child);  // gated
    if (status <= 0) {
        set_user_event_status(gate, status);
    }
}

__kernel void chain(__global int* count, int length) {
    if (++count[0] != length) {
        void (^child)(void) = ^{
          chain(count, length);
        };
        ENQUEUE(ndrange_1D(1), child);  // chain
    }
}
