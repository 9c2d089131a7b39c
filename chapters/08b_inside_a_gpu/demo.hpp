#pragma once

#include "demo/run.hpp"

namespace inside_a_gpu {

void worked_example(demo::Run& run);

/// Each of these checks and times a few kernels that do one job, and prints their table.
void compare_transposes(demo::Run& run, std::size_t width, std::size_t height);
void hide_latency(demo::Run& run, std::size_t count);
void compare_paths(demo::Run& run, std::size_t count);
void compare_layouts(demo::Run& run, std::size_t count);

/// For tuned.md: both sets of kernels behind steps::transpose, on the matrix and on its transpose.
void compare_tuned(demo::Run& run, std::size_t width, std::size_t height);

}  // namespace inside_a_gpu
