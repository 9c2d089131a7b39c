#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <steps/opencl.hpp>

namespace image_filter {

// [begin filters]
/// A pixel becomes the weighted sum of the 3 x 3 pixels around it, divided by `divisor`.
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

inline std::vector<std::string> filter_names() {
    std::vector<std::string> names(filters.size());
    std::transform(filters.begin(), filters.end(), names.begin(), std::mem_fn(&Filter::name));
    return names;
}

/// `name` must be one of filter_names().
inline const Filter& filter_named(std::string_view name) {
    return *std::find_if(filters.begin(), filters.end(),
                         [name](const Filter& filter) { return filter.name == name; });
}

}  // namespace image_filter
