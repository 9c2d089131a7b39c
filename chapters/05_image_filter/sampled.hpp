// Stage 3: the weighted filter on image objects, whose sampler looks after the border.
#pragma once

#include "weighted.hpp"

namespace image_filter {

/// The bytes in a pixel of the image objects, whatever the picture's own channels.
inline constexpr std::size_t rgba_bytes = 4;

/// Throws Unsupported if `device` has no image objects, and InputError if it has none this large.
void require_images(const cl::Device& device, std::size_t width, std::size_t height);

/// `filter` applied to the colour channels of `picture`. Alpha is left as it is.
Filtered sampled(const cl::Device& device, const Image& picture, const Filter& filter,
                 const std::filesystem::path& kernel_dir = {});

/// Copies an RGBA image object into the colour channels of `picture`, which has the same size.
void read_colours(const cl::CommandQueue& queue, const cl::Image2D& image, Image& picture);

}  // namespace image_filter
