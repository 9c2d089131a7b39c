/// @file
/// A grey picture on the device, with its rows padded so that each starts at a round address.
#pragma once

#include <steps/image.hpp>
#include <steps/opencl.hpp>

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

/// A plane that holds nothing yet.
Plane make_plane(const cl::Context& context, std::size_t width, std::size_t height);

/// Copies `grey` into a plane of the same size, and waits.
void write_plane(const cl::CommandQueue& queue, const Plane& plane, const steps::Image& grey);

/// The picture in `plane`, without its padding.
steps::Image read_plane(const cl::CommandQueue& queue, const Plane& plane);

}  // namespace fast_filter
