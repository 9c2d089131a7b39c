// Needs: key_order.cl, warp.cl, tile.cl
// One launch counts the digits of all four passes. Each pass is then one launch, whose groups learn
// their offsets from each other, by decoupled look-back.
#define PASSES 4
#define BATCH 8        // The keys that a work-item of count_all_digits loads at a time.
#define WINDOW 8       // The notes that a work-item reads at a time.
#define PATIENCE 1000  // How often it finds a note missing before it stops waiting for notes.

/// Adds the count of each digit of each pass to `totals`, which must hold zeros. It also clears the
/// totals of the next sort, and the board of the first pass.
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void count_all_digits(
    __global const uint* keys, const uint count, __global uint* totals, __global uint* next_totals,
    __global uint* board, const uint tiles) {
    __local uint bins[PASSES][DIGITS];
    const uint id = get_local_id(0);
    for (uint pass = 0; pass < PASSES; ++pass) {
        bins[pass][id] = 0;
        if (get_group_id(0) == 0) {
            next_totals[pass * DIGITS + id] = 0;
        }
    }
    for (uint i = get_global_id(0); i < tiles * DIGITS; i += get_global_size(0)) {
        board[i] = 0;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const uint stride = get_global_size(0) * BATCH;
    for (uint first = get_group_id(0) * GROUP * BATCH + id; first < count; first += stride) {
        uint mine[BATCH];
#pragma unroll
        for (uint k = 0; k < BATCH; ++k) {
            mine[k] = first + k * GROUP < count ? keys[first + k * GROUP] : 0;
        }
#pragma unroll
        for (uint k = 0; k < BATCH; ++k) {
            if (first + k * GROUP < count) {
#pragma unroll
                for (uint pass = 0; pass < PASSES; ++pass) {
                    atomic_inc(&bins[pass][(FLIP(mine[k]) >> (8 * pass)) % DIGITS]);
                }
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint pass = 0; pass < PASSES; ++pass) {
        atomic_add(&totals[pass * DIGITS + id], bins[pass][id]);
    }
}

// The board has a note for each digit of each tile. A note is one of these:
//   0            nothing is known yet
//   n + 1        this tile has n keys with the digit
//   PREFIX | n   this tile and all those before it have n keys with the digit
#define PREFIX 0x80000000u

void post(__global uint* place, const uint note) {
#if USE_PTX
    __asm__ volatile("st.relaxed.gpu.global.u32 [%0], %1;" : : "l"(place), "r"(note));
#else
    atomic_xchg(place, note);
#endif
}

uint read_note(__global uint* place) {
#if USE_PTX
    uint note;
    __asm__ volatile("ld.relaxed.gpu.global.u32 %0, [%1];" : "=r"(note) : "l"(place));
    return note;
#else
    return atomic_or(place, 0);  // OpenCL 1.2 has no atomic load.
#endif
}

/// How many keys in the tiles before this group's have `digit`. An earlier group may never run
/// while this one waits, so after PATIENCE tries this work-item counts a silent tile itself.
uint look_back(__global uint* board, const uint digit, __global const uint* keys,
               const uint shift) {
    uint sum = 0;
    uint tries = 0;
    uint tiles_left = get_group_id(0);
    while (tiles_left > 0) {
        uint notes[WINDOW];  // All are read before any is used, so that the reads overlap.
#pragma unroll
        for (uint k = 0; k < WINDOW; ++k) {
            notes[k] =
                k < tiles_left ? read_note(&board[(tiles_left - 1 - k) * DIGITS + digit]) : PREFIX;
        }
        bool has_no_gap = true;
#pragma unroll
        for (uint k = 0; k < WINDOW; ++k) {
            has_no_gap = has_no_gap && notes[k] != 0;
            if (has_no_gap) {
                if (notes[k] >= PREFIX) {
                    return sum + (notes[k] - PREFIX);
                }
                sum += notes[k] - 1;
                --tiles_left;
            }
        }
        if (notes[0] == 0 && ++tries >= PATIENCE) {
            --tiles_left;
#pragma unroll 1
            for (uint i = 0; i < TILE; ++i) {
                sum += digit_of(FLIP(keys[tiles_left * TILE + i]), shift) == digit;
            }
        }
    }
    return sum;
}

/// Writes element `i` of a sorted tile to global memory.
void store_element(__local const Tile* tile, const uint i, const uint shift,
                   __local const uint* moves, __global uint* new_keys, __global uint* new_values) {
    const uint key = tile->keys[i];
    const uint place = i + moves[digit_of(key, shift)];
    new_keys[place] = UNFLIP(key);
#if WITH_VALUES
    new_values[place] = tile->values[i];
#endif
}

/// One pass: each group sorts a tile by one digit, and writes its runs to their places. `board`
/// must hold zeros, and this clears `next_board` for the next pass.
__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1))) void onesweep_pass(
    __global const uint* restrict keys, __global const uint* restrict values, const uint count,
    const uint shift, __global const uint* totals, __global uint* board, __global uint* next_board,
    __global uint* restrict new_keys, __global uint* restrict new_values) {
    __local Tile tile;
    __local uint moves[DIGITS];  // From a key's place in the tile to its place in `new_keys`.
    const uint id = get_local_id(0);
    const uint start = get_group_id(0) * TILE;
    const uint length = min(count - start, (uint)TILE);
    const uint my_note = get_group_id(0) * DIGITS + id;

    uint my_keys[PER_ITEM];
    uint my_values[PER_ITEM];
    const uint total = totals[shift / 8 * DIGITS + id];
    load_my_keys(my_keys, keys + start, length);
#if WITH_VALUES
    load_mine(my_values, values + start, length, 0);
#endif
    next_board[my_note] = 0;

    // [begin pass]
    // Work-item `id` looks after the digit `id`.
    const uint with_smaller_digits = group_exclusive_scan(total, &tile);
    const uint run_length = count_tile(my_keys, shift, &tile);
    post(&board[my_note], run_length + 1);

    const uint run_start = group_exclusive_scan(run_length, &tile);
    sort_tile(my_keys, my_values, shift, run_start, &tile);

    const uint in_earlier_tiles = look_back(board, id, keys, shift);
    post(&board[my_note], PREFIX | (in_earlier_tiles + run_length));
    moves[id] = with_smaller_digits + in_earlier_tiles - run_start;
    barrier(CLK_LOCAL_MEM_FENCE);
    // [end pass]

    if (length == TILE) {
#pragma unroll
        for (uint k = 0; k < PER_ITEM; ++k) {
            store_element(&tile, k * GROUP + id, shift, moves, new_keys, new_values);
        }
    } else {
        for (uint i = id; i < length; i += GROUP) {
            store_element(&tile, i, shift, moves, new_keys, new_values);
        }
    }
}
