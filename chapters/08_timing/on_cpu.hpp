// The chapter's kernels as plain loops.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

#include <steps/opencl.hpp>

namespace timing {

/// `sum = a + b`. The caller makes `sum`, so that timing this does not time an allocation.
inline void add_on_cpu(const std::vector<float>& a, const std::vector<float>& b,
                       std::vector<float>& sum) {
    std::transform(a.begin(), a.end(), b.begin(), sum.begin(), std::plus{});
}

/// What Kernels::multiply_add gives. It is exact for whole numbers that stay below 2^24.
inline std::vector<float> multiply_add_on_cpu(std::vector<float> values, std::size_t repeats) {
    for (float& value : values) {
        value += static_cast<float>(repeats);
    }
    return values;
}

/// `line` after several iterations of Kernels::blur.
inline std::vector<cl_int> blur_on_cpu(std::vector<cl_int> line, int iterations) {
    for (int iteration = 0; iteration < iterations; ++iteration) {
        cl_int left = line.front();
        for (std::size_t i = 0; i < line.size(); ++i) {
            const cl_int centre = line[i];
            line[i] = (left + 2 * centre + line[std::min(i + 1, line.size() - 1)] + 2) / 4;
            left = centre;
        }
    }
    return line;
}

}  // namespace timing
