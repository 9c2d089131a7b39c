// Stage 1: the box filter on a grey picture.
#pragma once

#include <filesystem>

#include <steps/image.hpp>
#include <steps/opencl.hpp>

namespace image_filter {

using steps::Image;

/// A filter's result, and the time that the device spent on its kernels.
struct Filtered {
    Image picture;
    double kernel_ms = 0;
};

/// The 3 x 3 box filter of a grey picture, with the border replicated.
Filtered box(const cl::Device& device, const Image& grey,
             const std::filesystem::path& kernel_dir = {});

/// The same, by plain loops.
Image box_on_cpu(const Image& grey);

/// The grey picture in `buffer`, once the commands before it in `queue` are done.
Image read_by_mapping(const cl::CommandQueue& queue, const cl::Buffer& buffer, std::size_t width,
                      std::size_t height);

}  // namespace image_filter
