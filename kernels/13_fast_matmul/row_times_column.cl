/// One element of the product, for rungs 1 and 2. The k elements of a column of B are n apart.
float row_times_column(__global const float* a_row, __global const float* b_col, uint n, uint k) {
    float sum = 0.0f;
    for (uint i = 0; i < k; ++i) {
        sum += a_row[i] * b_col[i * n];
    }
    return sum;
}
