// A grey picture on the device, with its rows padded so that each starts at an aligned address.
#pragma once

#include <steps/lab.hpp>

namespace fast_filter {

// [begin plane]
/// Pixel (x, y) is byte `y * pitch + x` of `buffer`. The bytes from `width` to `pitch` in each row
/// are padding: a kernel may read and write them, and no result depends on them.
struct Plane {
    cl::Buffer buffer;       ///< `pitch * height` bytes.
    std::size_t width = 0;   ///< In pixels.
    std::size_t height = 0;  ///< In rows.
    std::size_t pitch = 0;   ///< The bytes from one row to the next.
};
// [end plane]

/// Throws InputError unless an input and an output plane of this size fit on `device`.
void require_planes(const cl::Device& device, std::size_t width, std::size_t height);

/// Throws InputError unless these are two separate planes of one size.
void require_pair(const Plane& input, const Plane& output);

/// A plane full of poison, so that a result which depends on the padding is wrong.
Plane make_plane(const steps::Lab& lab, std::size_t width, std::size_t height,
                 std::string_view name);

/// Copies `pixels`, which have no gap between their rows, into the plane, and waits.
void write_plane(const steps::Lab& lab, const Plane& plane, const std::vector<cl_uchar>& pixels);

/// The pixels in `plane`, without its padding.
std::vector<cl_uchar> read_plane(const steps::Lab& lab, const Plane& plane);

}  // namespace fast_filter
