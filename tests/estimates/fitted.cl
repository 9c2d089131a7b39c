// The estimate's rates were chosen to suit these kernels. common.cl stands before this file.

KERNEL(copy_32, 32, 1) {
    const uint i = I;
    out[i] = a[i];
}

KERNEL(copy_64, 64, 1) {
    const uint i = I;
    out[i] = a[i];
}

KERNEL(copy_256, 256, 1) {
    const uint i = I;
    out[i] = a[i];
}

KERNEL(add_float4, 256, 1) {
    const uint i = I;
    ((__global float4*)out)[i] = ((__global const float4*)a)[i] + ((__global const float4*)b)[i];
}

KERNEL(load_stride_2, 256, 1) {
    const uint i = I;
    out[i] = a[2 * i];
}

KERNEL(load_stride_8, 256, 1) {
    const uint i = I;
    out[i] = a[8 * i];
}

KERNEL(load_stride_32, 256, 1) {
    const uint i = I;
    out[i] = a[32 * i];
}

KERNEL(store_stride_2, 256, 1) {
    const uint i = I;
    out[2 * i] = a[i];
}

KERNEL(store_stride_8, 256, 1) {
    const uint i = I;
    out[8 * i] = a[i];
}

KERNEL(gather, 256, 1) {
    const uint i = I;
    out[i] = a[r[i] % (32 * ITEMS)];
}

KERNEL(scatter, 256, 1) {
    const uint i = I;
    out[r[i] % (32 * ITEMS)] = a[i];
}

KERNEL(row_sum, 256, 1) {
    const uint i = I;
    float sum = 0;
    for (int k = 0; k < 32; ++k) {
        sum += a[32 * i + k];
    }
    out[i] = sum;
}

KERNEL(column_sum, 256, 1) {
    const uint i = I;
    const uint n = ITEMS;
    float sum = 0;
    for (int k = 0; k < 32; ++k) {
        sum += a[k * n + i];
    }
    out[i] = sum;
}

KERNEL(row_fill, 256, 1) {
    const uint i = I;
    const float value = a[i];
    for (int k = 0; k < 16; ++k) {
        out[16 * i + k] = value + k;
    }
}

KERNEL(transpose_stores, 32, 8) {
    const int x = X;
    const int y = Y;
    const int n = SIDE;
    out[x * n + y] = a[y * n + x];
}

KERNEL(transpose_loads, 32, 8) {
    const int x = X;
    const int y = Y;
    const int n = SIDE;
    out[y * n + x] = a[x * n + y];
}

KERNEL(transpose_tile_32, 32, 32) {
    __local float tile[32][32];
    const int x = X;
    const int y = Y;
    const int n = SIDE;
    tile[LY][LX] = a[y * n + x];
    WAIT;
    out[(x - LX + LY) * n + y - LY + LX] = tile[LX][LY];
}

KERNEL(transpose_tile_33, 32, 32) {
    __local float tile[32][33];
    const int x = X;
    const int y = Y;
    const int n = SIDE;
    tile[LY][LX] = a[y * n + x];
    WAIT;
    out[(x - LX + LY) * n + y - LY + LX] = tile[LX][LY];
}

KERNEL(multiply_naive, 16, 16) {
    const int x = X;
    const int y = Y;
    const int n = SIDE;
    float sum = 0;
    for (int k = 0; k < 64; ++k) {
        sum += a[y * 64 + k] * b[k * n + x];
    }
    out[y * n + x] = sum;
}

KERNEL(multiply_crosswise, 16, 16) {
    const int x = X;
    const int y = Y;
    const int n = SIDE;
    float sum = 0;
    for (int k = 0; k < 64; ++k) {
        sum += a[x * 64 + k] * b[k * n + y];
    }
    out[x * n + y] = sum;
}

KERNEL(multiply_tiled, 16, 16) {
    __local float left[16][16];
    __local float right[16][16];
    const int x = X;
    const int y = Y;
    const int n = SIDE;
    float sum = 0;
    for (int t = 0; t < 4; ++t) {
        left[LY][LX] = a[y * 64 + 16 * t + LX];
        right[LY][LX] = b[(16 * t + LY) * n + x];
        WAIT;
        for (int k = 0; k < 16; ++k) {
            sum += left[LY][k] * right[k][LX];
        }
        WAIT;
    }
    out[y * n + x] = sum;
}

KERNEL(box_3x3, 16, 16) {
    const int x = X;
    const int y = Y;
    const int n = SIDE;
    float sum = 0;
    for (int dy = 0; dy < 3; ++dy) {
        for (int dx = 0; dx < 3; ++dx) {
            sum += a[clamp(y + dy - 1, 0, n - 1) * n + clamp(x + dx - 1, 0, n - 1)];
        }
    }
    out[y * n + x] = sum / 9;
}

KERNEL(multiply_adds, 256, 1) {
    const uint i = I;
    float x = a[i];
    for (int k = 0; k < 256; ++k) {
        x = x * x + 0.1f;
    }
    out[i] = x;
}

KERNEL(multiply_adds_double, 256, 1) {
    const uint i = I;
    double x = a[i];
    for (int k = 0; k < 256; ++k) {
        x = x * x + 0.1;
    }
    out[i] = x;
}

KERNEL(integer_mixing, 256, 1) {
    const uint i = I;
    uint x = r[i];
    for (int k = 0; k < 64; ++k) {
        x = (x ^ (x >> 15)) * 2654435761u + k;
    }
    COUNTERS[i] = x;
}

KERNEL(integer_divisions, 256, 1) {
    const uint i = I;
    uint x = r[i];
    for (int k = 0; k < 32; ++k) {
        x += 0xffffffffu / (x | 1);
    }
    COUNTERS[i] = x;
}

KERNEL(divisions, 256, 1) {
    const uint i = I;
    float x = a[i];
    for (int k = 0; k < 64; ++k) {
        x = 2 / (x + 1);
    }
    out[i] = x;
}

KERNEL(square_roots, 256, 1) {
    const uint i = I;
    float x = a[i];
    for (int k = 0; k < 32; ++k) {
        x = sqrt(x + 1);
    }
    out[i] = x;
}

KERNEL(sines, 256, 1) {
    const uint i = I;
    float x = a[i];
    for (int k = 0; k < 32; ++k) {
        x = sin(x + 1);
    }
    out[i] = x;
}

KERNEL(exponentials, 256, 1) {
    const uint i = I;
    float x = a[i];
    for (int k = 0; k < 32; ++k) {
        x = exp(-x);
    }
    out[i] = x;
}

KERNEL(powers, 256, 1) {
    const uint i = I;
    float x = a[i];
    for (int k = 0; k < 32; ++k) {
        x = pow(x + 1, 0.3f);
    }
    out[i] = x;
}

KERNEL(one_lane_works, 256, 1) {
    const uint i = I;
    float x = a[i];
    if (L % 32 == 0) {
        for (int k = 0; k < 256; ++k) {
            x = x * x + 0.1f;
        }
    }
    out[i] = x;
}

KERNEL(uneven_loops, 256, 1) {
    const uint i = I;
    float x = a[i];
    const uint turns = r[i] % 256;
    for (uint k = 0; k < turns; ++k) {
        x = x * x + 0.1f;
    }
    out[i] = x;
}

KERNEL(local_stride_1, 256, 1) {
    __local float tile[1024];
    const uint i = I;
    for (int k = 0; k < 4; ++k) {
        tile[256 * k + L] = a[i] + k;
    }
    WAIT;
    float sum = 0;
    for (int k = 0; k < 64; ++k) {
        sum += tile[(1 * L + k) % 1024];
    }
    out[i] = sum;
}

KERNEL(local_stride_4, 256, 1) {
    __local float tile[1024];
    const uint i = I;
    for (int k = 0; k < 4; ++k) {
        tile[256 * k + L] = a[i] + k;
    }
    WAIT;
    float sum = 0;
    for (int k = 0; k < 64; ++k) {
        sum += tile[(4 * L + k) % 1024];
    }
    out[i] = sum;
}

KERNEL(local_stride_32, 256, 1) {
    __local float tile[1024];
    const uint i = I;
    for (int k = 0; k < 4; ++k) {
        tile[256 * k + L] = a[i] + k;
    }
    WAIT;
    float sum = 0;
    for (int k = 0; k < 64; ++k) {
        sum += tile[(32 * L + k) % 1024];
    }
    out[i] = sum;
}

KERNEL(tree_sum, 256, 1) {
    __local float sums[256];
    sums[L] = a[I];
    for (uint gap = 128; gap > 0; gap /= 2) {
        WAIT;
        if (L < gap) {
            sums[L] += sums[L + gap];
        }
    }
    if (L == 0) {
        out[get_group_id(0)] = sums[0];
    }
}

KERNEL(one_counter, 256, 1) {
    atomic_inc(COUNTERS);
}

KERNEL(one_sum, 256, 1) {
    atomic_add(COUNTERS, r[I]);
}

KERNEL(one_exchange, 256, 1) {
    atomic_xchg(COUNTERS, r[I]);
}

KERNEL(histogram_global, 256, 1) {
    atomic_inc(&COUNTERS[r[I] % 256]);
}

KERNEL(histogram_4096, 256, 1) {
    atomic_inc(&COUNTERS[r[I] % 4096]);
}

KERNEL(own_counter, 256, 1) {
    atomic_add(&COUNTERS[I], r[I]);
}

KERNEL(histogram_local, 256, 1) {
    __local uint counts[256];
    counts[L] = 0;
    WAIT;
    for (int k = 0; k < 16; ++k) {
        atomic_inc(&counts[r[k * ITEMS + I] % 256]);
    }
    WAIT;
    atomic_add(&COUNTERS[L], counts[L]);
}

KERNEL(local_maximum, 256, 1) {
    __local uint most[2];
    most[L % 2] = 0;
    WAIT;
    const uint x = r[I];
    for (int k = 0; k < 16; ++k) {
        atomic_max(&most[x % 2], x * k);
    }
    WAIT;
    COUNTERS[I] = most[L % 2];
}

KERNEL(private_table, 256, 1) {
    const uint i = I;
    float table[64];
    for (int k = 0; k < 64; ++k) {
        table[k] = a[i] + k;
    }
    out[i] = table[r[i] % 64];
}

KERNEL(crowded_64, 64, 1) {
    __local float tile[8192];
    const uint i = I;
    tile[L] = a[i];
    WAIT;
    out[i] = tile[r[i] % 64];
}

KERNEL(crowded_256, 256, 1) {
    __local float tile[8192];
    const uint i = I;
    tile[L] = a[i];
    WAIT;
    out[i] = tile[r[i] % 256];
}

KERNEL(crowded_arithmetic, 32, 1) {
    __local float tile[10240];
    const uint i = I;
    float x = a[i];
    for (int k = 0; k < 256; ++k) {
        x = x * x + 0.1f;
    }
    tile[L] = x;
    WAIT;
    out[i] = tile[r[i] % 32];
}

KERNEL(chain_of_loads, 256, 1) {
    const uint i = I;
    uint at = i;
    for (int k = 0; k < 8; ++k) {
        at = r[at % (ITEMS * 32)];
    }
    COUNTERS[i] = at;
}

KERNEL(cached_rows_of_33, 256, 1) {
    float sum = 0;
    for (int k = 0; k < 64; ++k) {
        sum += a[33 * L + k];
    }
    out[I] = sum;
}

KERNEL(cached_rows_of_9, 256, 1) {
    float sum = 0;
    for (int k = 0; k < 64; ++k) {
        sum += a[9 * L + k];
    }
    out[I] = sum;
}

KERNEL(cached_float4, 256, 1) {
    float4 sum = 0;
    for (int k = 0; k < 32; ++k) {
        sum += ((__global const float4*)a)[L + 32 * k];
    }
    out[I] = sum.x + sum.y + sum.z + sum.w;
}

KERNEL(large_table, 256, 1) {
    uint x = r[I];
    float sum = 0;
    for (int k = 0; k < 8; ++k) {
        sum += a[x >> 14];
        x *= 2654435761u;
    }
    out[I] = sum;
}

KERNEL(multiply_flat_groups, 128, 2) {
    const int x = X;
    const int y = Y;
    const int n = SIDE;
    float sum = 0;
    for (int k = 0; k < 64; ++k) {
        sum += a[y * 64 + k] * b[k * n + x];
    }
    out[y * n + x] = sum;
}

KERNEL(histogram_4, 256, 1) {
    atomic_add(&COUNTERS[r[I] % 4], 3);
}

KERNEL(histogram_64, 256, 1) {
    atomic_inc(&COUNTERS[r[I] % 64]);
}

KERNEL(local_counter, 256, 1) {
    __local uint counts[2];
    counts[L % 2] = 0;
    WAIT;
    const uint x = r[I];
    for (int k = 0; k < 16; ++k) {
        atomic_inc(&counts[(x >> k) % 2]);
    }
    WAIT;
    COUNTERS[I] = counts[L % 2];
}

KERNEL(logarithms, 256, 1) {
    const uint i = I;
    float x = a[i];
    for (int k = 0; k < 32; ++k) {
        x = log(x + 2);
    }
    out[i] = x;
}

KERNEL(conversions, 256, 1) {
    const uint i = I;
    float x = a[i];
    for (int k = 0; k < 32; ++k) {
        x = (int)(x * 1.7f) + 3;
    }
    out[i] = x;
}

KERNEL(barriers, 256, 1) {
    __local float values[256];
    float x = a[I];
    for (int k = 0; k < 32; ++k) {
        values[L] = x;
        WAIT;
        x += values[255 - L];
        WAIT;
    }
    out[I] = x;
}

KERNEL(crowded_loads, 32, 1) {
    __local float tile[10240];
    const uint i = I;
    const uint n = ITEMS;
    for (int k = 0; k < 16; ++k) {
        out[k * n + i] = a[k * n + i];
    }
    tile[L] = b[i];
    WAIT;
    out[16 * n + i] = tile[r[i] % 32];
}
