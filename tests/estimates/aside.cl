// These kernels test the estimate, and no rate was chosen to suit them. common.cl stands first.

KERNEL(scale_add_128, 128, 1) {
    const uint i = I;
    out[i] = 2 * a[i] + b[i];
}

KERNEL(scale_add_8, 8, 1) {
    const uint i = I;
    out[i] = 2 * a[i] + b[i];
}

KERNEL(scale_add_1024, 1024, 1) {
    const uint i = I;
    out[i] = 2 * a[i] + b[i];
}

KERNEL(bytes, 256, 1) {
    const uint i = I;
    ((__global uchar*)out)[i] = 255 - ((__global const uchar*)r)[i];
}

KERNEL(points_of_three, 256, 1) {
    const uint i = I;
    for (int k = 0; k < 3; ++k) {
        out[3 * i + k] = a[3 * i + k] + 0.1f * b[3 * i + k];
    }
}

KERNEL(one_field_of_16, 128, 1) {
    const uint i = I;
    out[16 * i + 3] += a[16 * i];
}

KERNEL(add_by_columns, 16, 16) {
    const int x = X;
    const int y = Y;
    const int n = SIDE;
    out[x * n + y] = a[x * n + y] + b[x * n + y];
}

KERNEL(add_in_tall_groups, 1, 256) {
    const int x = X;
    const int y = Y;
    const int n = SIDE;
    out[y * n + x] = a[y * n + x] + b[y * n + x];
}

KERNEL(blur_9x9, 16, 16) {
    const int x = X;
    const int y = Y;
    const int n = SIDE;
    float sum = 0;
    for (int dy = 0; dy < 9; ++dy) {
        for (int dx = 0; dx < 9; ++dx) {
            sum += b[9 * dy + dx] * a[(y + dy) * n + x + dx];
        }
    }
    out[y * n + x] = sum;
}

KERNEL(small_table, 256, 1) {
    const uint i = I;
    uint x = r[i];
    float sum = 0;
    for (int k = 0; k < 16; ++k) {
        sum += a[x % 1024];
        x = x * 1664525u + (x >> 9);
    }
    out[i] = sum;
}

KERNEL(mandelbrot, 16, 16) {
    const int x = X;
    const int y = Y;
    const int n = SIDE;
    const float re = 3.0f * x / n - 2;
    const float im = 3.0f * y / n - 1.5f;
    float u = 0;
    float v = 0;
    int turns = 0;
    for (; turns < 200 && u * u + v * v < 4; ++turns) {
        const float next = u * u - v * v + re;
        v = 2 * u * v + im;
        u = next;
    }
    out[y * n + x] = turns;
}

KERNEL(bodies, 128, 1) {
    const uint i = I;
    const float4 own = vload4(i, a);
    float4 force = 0;
    for (int k = 0; k < 32; ++k) {
        const float4 gap = vload4(k, b) - own;
        const float near = rsqrt(dot(gap, gap) + 0.01f);
        force += gap * near * near * near;
    }
    vstore4(force, i, out);
}

KERNEL(softmax_rows, 64, 1) {
    const uint i = I;
    float sum = 0;
    for (int k = 0; k < 16; ++k) {
        sum += exp(a[16 * i + k]);
    }
    for (int k = 0; k < 16; ++k) {
        out[16 * i + k] = exp(a[16 * i + k]) / sum;
    }
}

KERNEL(waves, 256, 1) {
    const uint i = I;
    const float x = a[i];
    float sum = 0;
    for (int k = 0; k < 8; ++k) {
        sum += cos(k * x) * log(x + k + 1);
    }
    out[i] = sum;
}

KERNEL(collatz, 256, 1) {
    const uint i = I;
    uint x = r[i] % 1000 + 1;
    uint turns = 0;
    for (; x != 1; ++turns) {
        x = x % 2 == 0 ? x / 2 : 3 * x + 1;
    }
    COUNTERS[i] = turns;
}

KERNEL(doubling_scan, 256, 1) {
    __local float sums[256];
    sums[L] = a[I];
    for (uint gap = 1; gap < 256; gap *= 2) {
        WAIT;
        const float before = L >= gap ? sums[L - gap] : 0;
        WAIT;
        sums[L] += before;
    }
    out[I] = sums[L];
}

KERNEL(serial_sum, 256, 1) {
    __local float values[256];
    values[L] = a[I];
    WAIT;
    if (L == 0) {
        float sum = 0;
        for (int k = 0; k < 256; ++k) {
            sum += values[k];
        }
        out[get_group_id(0)] = sum;
    }
}

KERNEL(rank_sort, 128, 1) {
    __local float keys[128];
    const float own = a[I];
    keys[L] = own;
    WAIT;
    uint rank = 0;
    for (int k = 0; k < 128; ++k) {
        rank += keys[k] < own;
    }
    out[I - L + rank] = own;
}

KERNEL(append, 256, 1) {
    if (a[I] < 0.25f) {
        out[64 + atomic_inc(COUNTERS) % ITEMS] = a[I];
    }
}

KERNEL(sixteen_bins, 128, 1) {
    atomic_inc(&COUNTERS[r[I] % 16]);
}

KERNEL(own_columns, 64, 1) {
    __local uint counts[64][32];
    for (int k = 0; k < 32; ++k) {
        counts[L][k] = r[I] >> k;
    }
    uint sum = 0;
    WAIT;
    for (int k = 0; k < 32; ++k) {
        sum += counts[63 - L][k];
    }
    COUNTERS[I] = sum;
}

KERNEL(crowded_sum, 32, 1) {
    __local float values[6144];
    for (int k = 0; k < 8; ++k) {
        values[32 * k + L] = a[k * ITEMS + I];
    }
    WAIT;
    out[I] = values[r[I] % 256];
}

KERNEL(insertion_sort, 128, 1) {
    const uint i = I;
    float keys[16];
    for (int k = 0; k < 16; ++k) {
        const float key = a[k * ITEMS + i];
        int at = k;
        for (; at > 0 && keys[at - 1] > key; --at) {
            keys[at] = keys[at - 1];
        }
        keys[at] = key;
    }
    out[i] = keys[8];
}

KERNEL(binary_search, 256, 1) {
    const uint i = I;
    const float key = a[i];
    uint at = 0;
    for (uint gap = 2048; gap > 0; gap /= 2) {
        at += b[at + gap] < key ? gap : 0;
    }
    COUNTERS[i] = at;
}
