#pragma once

#include "adaptive_mandelbrot.hpp"
#include "demo/run.hpp"

namespace adaptive_mandelbrot {

void worked_example(demo::Run& run, Mode mode);

/// Draws the scene in each way that `mode` allows. Returns the adaptive drawing if all were right.
std::optional<Drawing> compare_methods(demo::Run& run, Mode mode, const Scene& scene);

/// The file to write, if any. A bad `--output` is refused. Without one, no file is replaced.
std::optional<std::filesystem::path> choose_output(const std::filesystem::path& given,
                                                   const Scene& scene);

/// Writes the picture, and beside it the picture of its blocks.
void save(const std::filesystem::path& output, const Scene& scene, const Drawing& drawing);

}  // namespace adaptive_mandelbrot
