/// The product of two 2x2 matrices, each stored row after row.
uint4 multiply(const uint4 a, const uint4 b) {
    return a.xxzz * b.xyxy + a.yyww * b.zwzw;
}

/// Writes the nth Fibonacci number, modulo 2^32, for each n of `places`. That number is in the nth
/// power of the matrix (1 1, 1 0), which takes one squaring for each bit of n.
__kernel void fibonacci(__global const uint* places, const uint count, __global uint* numbers) {
    const uint i = get_global_id(0);
    if (i < count) {
        uint4 result = (uint4)(1, 0, 0, 1);
        uint4 base = (uint4)(1, 1, 1, 0);
        for (uint n = places[i]; n > 0; n /= 2) {
            if (n % 2 == 1) {
                result = multiply(result, base);
            }
            base = multiply(base, base);
        }
        numbers[i] = result.y;
    }
}
