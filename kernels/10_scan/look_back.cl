// How the groups of one launch tell each other their sums. The board has a note for each tile.
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

#define WINDOW min(GROUP, 32)  // The notes that a group reads at a time.
#define PATIENCE 1000          // How often it asks for a note before it does without.

// [begin notes]
// A note is one ulong, so it is written and read whole. Its lower half is a sum. Bit 32 says which
// kind of sum. Bit 33 is the launch's turn, 0 or 1, which tells a new note from the last launch's.
#define TOTAL 0UL           // The sum of its own tile.
#define PREFIX (1UL << 32)  // The sum of its own tile and all those before it.

/// Replaces the note of this group's tile.
void post(__global ulong* board, const uint turn, const ulong kind, const uint sum) {
    atom_xchg(&board[get_group_id(0)], (ulong)turn << 33 | kind | sum);
}
// [end notes]

// [begin read]
/// The note of an earlier tile. That tile's group may never run while this one waits, so after
/// PATIENCE tries this work-item adds up the tile itself.
ulong read_note(__global ulong* board, const uint turn, const uint tile,
                __global const uint* values) {
    for (int tries = 0; tries < PATIENCE; ++tries) {
        const ulong note = atom_add(&board[tile], 0);  // OpenCL 1.2 has no atomic load.
        if (note >> 33 == turn) {
            return note;
        }
    }
    uint total = 0;
    for (uint i = 0; i < GROUP * PER_ITEM; ++i) {
        total += values[tile * (GROUP * PER_ITEM) + i];
    }
    return TOTAL | total;
}
// [end read]

// [begin look]
/// What a group has found on the board. Both start at zero.
typedef struct {
    uint first;  ///< The latest tile that is known to have a prefix.
    uint sum;    ///< That prefix, and the totals after it.
} Findings;

/// The sum of all the tiles before this group's. It goes backwards, a window at a time, until it
/// meets a prefix or the first tile. Every work-item must call this.
uint look_back(__global ulong* board, const uint turn, __global const uint* values,
               __local Findings* found) {
    uint first = 0;
    for (uint end = get_group_id(0); end > first; end -= min(end, (uint)WINDOW)) {
        const bool reads = get_local_id(0) < min(end, (uint)WINDOW);
        const uint tile = end - 1 - get_local_id(0);
        const ulong note = reads ? read_note(board, turn, tile, values) : TOTAL;
        if ((note & PREFIX) != 0) {
            atomic_max(&found->first, tile);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        first = found->first;
        if (reads && tile >= first) {
            atomic_add(&found->sum, (uint)note);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    return found->sum;
}
// [end look]
