// A grey picture on the device, with its rows padded so that each starts at a round address.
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

/// A plane full of poison, so that a result that depends on the padding shows it.
Plane make_plane(const steps::Lab& lab, std::size_t width, std::size_t height,
                 std::string_view name);

/// Copies `pixels`, which have no gap between their rows, into the plane, and waits.
void write_plane(const steps::Lab& lab, const Plane& plane, const std::vector<cl_uchar>& pixels);

/// The pixels in `plane`, without its padding.
std::vector<cl_uchar> read_plane(const steps::Lab& lab, const Plane& plane);

/// Enqueues a copy between two planes of one size, whatever their pitches.
void copy_plane(const steps::Lab& lab, const Plane& from, const Plane& to);

}  // namespace fast_filter
