// What the 32 work-items of a warp do together. Every work-item of the group must make each call.
// With USE_PTX these are NVIDIA's own instructions. Without it they are plain OpenCL 1.2, and a
// "warp" is just 32 neighbouring work-items, whatever the hardware runs together.
#define GROUP 256
#define WARPS (GROUP / 32)

/// The local memory that stands in for a warp's instructions.
typedef struct {
    uint sums[USE_PTX ? 1 : GROUP];
    uint masks[2][USE_PTX ? 1 : GROUP];
} Exchange;

#if USE_PTX

void warp_barrier(void) {
    __asm__ volatile("bar.warp.sync 0xffffffff;" ::: "memory");
}

uint warp_inclusive_scan(uint sum, __local Exchange* exchange) {
#pragma unroll
    for (uint reach = 1; reach < 32; reach *= 2) {
        __asm__ volatile(
            "{ .reg .pred exists; .reg .b32 left;"
            "  shfl.sync.up.b32 left|exists, %0, %1, 0, 0xffffffff;"
            "  @exists add.u32 %0, %0, left; }"
            : "+r"(sum)
            : "r"(reach));
    }
    return sum;
}

void clear_masks(__local Exchange* exchange, const uint side) {}

// One ballot for each bit of the digit. The instruction match.any does all this, but more slowly.
uint lanes_with(const uint digit, __local Exchange* exchange, const uint side) {
    uint lanes = UINT_MAX;
#pragma unroll
    for (uint bit = 1; bit < 256; bit *= 2) {
        uint with_my_bit;
        __asm__ volatile(
            "{ .reg .pred is_set; .reg .b32 masked;"
            "  and.b32 masked, %1, %2;"
            "  setp.ne.u32 is_set, masked, 0;"
            "  vote.sync.ballot.b32 %0, is_set, 0xffffffff;"
            "  @!is_set not.b32 %0, %0; }"
            : "=r"(with_my_bit)
            : "r"(digit), "r"(bit));
        lanes &= with_my_bit;
    }
    warp_barrier();
    return lanes;
}

#else

/// Orders the warp's accesses to local memory.
void warp_barrier(void) {
    barrier(CLK_LOCAL_MEM_FENCE);
}

/// Adds up `sum` over this lane and the lower lanes of its warp.
uint warp_inclusive_scan(uint sum, __local Exchange* exchange) {
    const uint id = get_local_id(0);
    for (uint reach = 1; reach < 32; reach *= 2) {
        exchange->sums[id] = sum;
        warp_barrier();
        sum += id % 32 >= reach ? exchange->sums[id - reach] : 0;
        warp_barrier();
    }
    return sum;
}

/// Prepares one side, 0 or 1, for lanes_with(). A warp_barrier() must stand between the two.
void clear_masks(__local Exchange* exchange, const uint side) {
    exchange->masks[side][get_local_id(0)] = 0;
}

// [begin lanes]
/// A mask with a bit for each lane of the warp that has this digit. It is also a warp_barrier().
uint lanes_with(const uint digit, __local Exchange* exchange, const uint side) {
    // A warp has 16 masks for the low four bits of a digit, and 16 for the high four.
    __local uint* masks = exchange->masks[side] + get_local_id(0) / 32 * 32;
    const uint my_lane = 1u << (get_local_id(0) % 32);
    atomic_or(&masks[digit % 16], my_lane);
    atomic_or(&masks[16 + digit / 16], my_lane);
    warp_barrier();
    return masks[digit % 16] & masks[16 + digit / 16];
}
// [end lanes]

#endif
