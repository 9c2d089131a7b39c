// The same drawings on the CPU. All the arithmetic is in whole numbers, so they match exactly.
#pragma once

#include <vector>

#include "scene.hpp"

namespace adaptive_mandelbrot {

/// Every pixel's escape count, using all the CPU's cores.
std::vector<cl_ushort> count_on_cpu(const Scene& scene);

/// What subdivision must give, worked out from every pixel's true count.
Drawing subdivide_on_cpu(const Scene& scene, const std::vector<cl_ushort>& counts);

}  // namespace adaptive_mandelbrot
