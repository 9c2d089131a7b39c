// Checks one call of steps::matmul, on a real device or on the simulated GPU.
#pragma once

#include <array>
#include <limits>
#include <vector>

#include <steps/fast_matmul.hpp>
#include <steps/random.hpp>

#include "support/test.hpp"

namespace steps::test {

/// The data are whole numbers, so every element must be exact. If beta is 0, C starts as NaN.
/// `multiply` is given the buffers of A, B and C.
template <class Multiply>
void check_matmul(const Lab& lab, const std::array<std::size_t, 3>& sizes,
                  const MatmulOptions& options, Multiply multiply) {
    const std::size_t m = sizes[0];
    const std::size_t n = sizes[1];
    const std::size_t k = sizes[2];
    INFO(m, " x ", n, " x ", k, ", transposes ", options.transpose_a, " ", options.transpose_b,
         ", alpha ", options.alpha, ", beta ", options.beta);
    Random random{13};
    const std::vector<float> a = random.integers<float>(m * k, -9, 9);
    const std::vector<float> b = random.integers<float>(k * n, -9, 9);
    const std::vector<float> before =
        options.beta == 0 ? std::vector(m * n, std::numeric_limits<float>::quiet_NaN())
                          : random.integers<float>(m * n, -9, 9);
    std::vector<float> expected(m * n);
    for (std::size_t i = 0; i < m * n; ++i) {
        float sum = 0;
        for (std::size_t depth = 0; depth < k; ++depth) {
            sum += a[options.transpose_a ? depth * m + i / n : i / n * k + depth] *
                   b[options.transpose_b ? i % n * k + depth : depth * n + i % n];
        }
        expected[i] = options.alpha * sum + (options.beta == 0 ? 0 : options.beta * before[i]);
    }
    const cl::Buffer c = lab.upload(before);
    multiply(lab.upload(a), lab.upload(b), c);
    check_matches(compare(lab.download<float>(c), expected, n));
}

inline void check_matmul(const Lab& lab, const std::array<std::size_t, 3>& sizes,
                         const MatmulOptions& options = {}) {
    check_matmul(lab, sizes, options,
                 [&](const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c) {
                     matmul(lab, a, b, c, sizes[0], sizes[1], sizes[2], options);
                 });
}

}  // namespace steps::test
