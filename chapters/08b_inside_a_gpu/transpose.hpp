#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include <steps/lab.hpp>

namespace inside_a_gpu {

/// Each enqueues the transpose of `in`, which has `height` rows of `width` integers.
cl::Event transpose_naive(const steps::Lab& lab, const cl::Buffer& in, const cl::Buffer& out,
                          std::size_t width, std::size_t height);
cl::Event transpose_tiled(const steps::Lab& lab, const cl::Buffer& in, const cl::Buffer& out,
                          std::size_t width, std::size_t height);
cl::Event transpose_padded(const steps::Lab& lab, const cl::Buffer& in, const cl::Buffer& out,
                           std::size_t width, std::size_t height);

/// One of those functions, and its name in the tables.
struct Rung {
    std::string name;
    std::function<decltype(transpose_naive)> transpose;
};

/// The rungs, in the lesson's order.
std::vector<Rung> rungs();

/// The same transpose, by plain loops.
std::vector<cl_int> transpose_on_cpu(const std::vector<cl_int>& in, std::size_t width,
                                     std::size_t height);

}  // namespace inside_a_gpu
