// The one header that an exercise's check.cpp includes. Those files are joined into one, each in
// its own namespace, so a header that they need has to be added here.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <numeric>
#include <string>
#include <variant>
#include <vector>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/sizes.hpp>

#include "runner/host_trials.hpp"
#include "runner/pretend.hpp"
#include "runner/trials.hpp"

namespace exercises {

using Ints = std::vector<cl_int>;
using Uints = std::vector<cl_uint>;
using Floats = std::vector<float>;

using steps::divide_up;
using steps::round_up;

/// The group size of a trial, where the task names none. Some of lengths() and shapes() get an
/// unusual one, so that an answer cannot rely on it.
inline cl::NDRange any_group(std::size_t count) {
    if (count == 47) {
        return {6};
    }
    return {count == 64 ? 32U : 16U};
}

inline cl::NDRange any_group(Shape shape) {
    if (shape.cols == 12) {
        return {3, 2};
    }
    return shape.cols == 19 ? cl::NDRange{8, 8} : cl::NDRange{4, 4};
}

/// Each of `values` divided by 2. That is exact, and fails an answer that keeps one in an `int`.
inline Floats halved(Floats values) {
    std::ranges::transform(values, values.begin(), [](float one) { return one / 2; });
    return values;
}

/// `formula(i)` for each i below `count`.
template <class T>
std::vector<T> tabulate(std::size_t count, const std::function<T(std::size_t)>& formula) {
    std::vector<T> values(count);
    for (std::size_t i = 0; i < count; ++i) {
        values[i] = formula(i);
    }
    return values;
}

/// `formula(row, col)` for each element of a matrix, row after row.
template <class T>
std::vector<T> tabulate(Shape shape, const std::function<T(std::size_t, std::size_t)>& formula) {
    return tabulate<T>(shape.count(),
                       [&](std::size_t i) { return formula(i / shape.cols, i % shape.cols); });
}

/// The 3x3 pixels around one, row after row, with the border replicated.
inline Ints neighbours(const Bytes& picture, Shape shape, std::size_t row, std::size_t col) {
    return tabulate<cl_int>({3, 3}, [&](std::size_t down, std::size_t across) {
        const std::size_t y = std::clamp<std::size_t>(row + down, 1, shape.rows) - 1;
        const std::size_t x = std::clamp<std::size_t>(col + across, 1, shape.cols) - 1;
        return picture[y * shape.cols + x];
    });
}

/// The product of `a`, which has `inner` columns, and `b`, which has `inner` rows.
template <class T>
std::vector<T> product(const std::vector<T>& a, const std::vector<T>& b, std::size_t inner) {
    const Shape shape{a.size() / inner, b.size() / inner};
    return tabulate<T>(shape, [&](std::size_t row, std::size_t col) {
        T sum = 0;
        for (std::size_t i = 0; i < inner; ++i) {
            sum += a[row * inner + i] * b[i * shape.cols + col];
        }
        return sum;
    });
}

/// The transpose of `matrix`, which has `shape`.
inline Ints transposed(const Ints& matrix, Shape shape) {
    return tabulate<cl_int>({shape.cols, shape.rows},
                            [&](auto row, auto col) { return matrix[col * shape.cols + row]; });
}

/// The sum of each `tile` of `values`.
template <class T>
std::vector<T> tile_sums(const std::vector<T>& values, std::size_t tile) {
    std::vector<T> sums(divide_up(values.size(), tile), 0);
    for (std::size_t i = 0; i < values.size(); ++i) {
        sums[i / tile] += values[i];
    }
    return sums;
}

/// A launch of a kernel (a, b, c, m, n, k) that multiplies matrices of floats. C has `shape`.
inline Launch multiplication(Trials& trials, Shape shape, std::size_t k, const cl::NDRange& range,
                             const cl::NDRange& group, const std::optional<Target>& target) {
    const Floats a = halved(trials.digits<float>(shape.rows * k));
    const Floats b = trials.digits<float>(k * shape.cols);
    return {fmt::format("m = {}, n = {} and k = {}", shape.rows, shape.cols, k),
            range,
            group,
            {input(a), input(b), output(product(a, b, k), shape.cols), value<cl_uint>(shape.rows),
             value<cl_uint>(shape.cols), value<cl_uint>(k)},
            target};
}

/// What each check.cpp defines. It throws Mistake, or returns if the answer is right.
using KernelCheck = void (*)(Trials&);
using HostCheck = void (*)(HostTrials&);
using Check = std::variant<KernelCheck, HostCheck>;

/// Every exercise's check, by name. CMake generates it.
std::map<std::string, Check> all_checks();

}  // namespace exercises
