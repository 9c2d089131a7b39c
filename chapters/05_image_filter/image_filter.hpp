// Stage 4: whole pictures, in colour and with alpha, through any of the first three stages.
#pragma once

#include <functional>

#include <steps/verify.hpp>

#include "sampled.hpp"

namespace image_filter {

/// Where the device keeps the pixels.
enum class Variant { buffer, image };

/// Passes each colour channel of `picture` through `filter_grey`, and adds up the kernel times.
/// Alpha is left as it is.
Filtered filter_channels(const Image& picture,
                         const std::function<Filtered(const Image&)>& filter_grey);

/// `filter` applied to the colour channels of `picture` on `device`.
Filtered filter_on_device(const cl::Device& device, const Image& picture, const Filter& filter,
                          Variant variant, const std::filesystem::path& kernel_dir = {});

/// The same, by plain loops.
Image filter_on_cpu(const Image& picture, const Filter& filter);

/// Compares every channel exactly, and places a mismatch by channel, row and column.
steps::Check compare_pictures(const Image& got, const Image& expected);

}  // namespace image_filter
