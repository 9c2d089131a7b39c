// Stage 2: one kernel for any 3 x 3 filter, which a table of weights describes.
#pragma once

#include <array>
#include <string_view>

#include "box.hpp"

namespace image_filter {

// [begin filters]
/// A pixel becomes the weighted sum of the 3 x 3 pixels around it, over `divisor`.
struct Filter {
    std::string_view name;
    std::array<cl_int, 9> weights;  ///< Row after row, from the top left neighbour.
    cl_int divisor;
};

/// The choices of `--filter`.
inline constexpr std::array filters{
    Filter{"box", {1, 1, 1, 1, 1, 1, 1, 1, 1}, 9},
    Filter{"gaussian", {1, 2, 1, 2, 4, 2, 1, 2, 1}, 16},
    Filter{"sharpen", {0, -1, 0, -1, 5, -1, 0, -1, 0}, 1},
    Filter{"edges", {-1, -1, -1, -1, 8, -1, -1, -1, -1}, 1},
};
// [end filters]

/// `filter` applied to a grey picture, with the border replicated.
Filtered weighted(const cl::Device& device, const Image& grey, const Filter& filter,
                  const std::filesystem::path& kernel_dir = {});

/// The same, by plain loops.
Image weighted_on_cpu(const Image& grey, const Filter& filter);

/// A buffer of the filter's weights, for a kernel's `__constant` argument.
cl::Buffer weight_buffer(const cl::Context& context, Filter filter);

}  // namespace image_filter
