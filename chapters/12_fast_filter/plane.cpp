#include "plane.hpp"

#include <steps/poison.hpp>
#include <steps/sizes.hpp>

namespace fast_filter {
namespace {

/// The kernels need a multiple of 16. A GPU moves memory in pieces of 32 bytes or more.
std::size_t pitch_for(std::size_t width) {
    return steps::round_up(width, 32);
}

}  // namespace

void require_planes(const cl::Device& device, std::size_t width, std::size_t height) {
    // The kernels index with an int, padding included.
    const std::size_t bytes = steps::element_count(height, pitch_for(width));
    steps::require_room(device, {bytes, bytes});
}

Plane make_plane(const cl::Context& context, std::size_t width, std::size_t height) {
    const std::size_t pitch = pitch_for(width);
    return {cl::Buffer{context, CL_MEM_READ_WRITE, steps::element_count(height, pitch)}, width,
            height, pitch};
}

// [begin rect]
void write_plane(const cl::CommandQueue& queue, const Plane& plane, const steps::Image& grey) {
    const std::array<std::size_t, 3> origin{0, 0, 0};
    const std::array<std::size_t, 3> region{plane.width, plane.height, 1};  // Bytes, rows, slices.
    queue.enqueueWriteBufferRect(plane.buffer, CL_TRUE, origin, origin, region, plane.pitch, 0,
                                 grey.width, 0, grey.pixels.data());
}
// [end rect]

steps::Image read_plane(const cl::CommandQueue& queue, const Plane& plane) {
    steps::Image grey{plane.width, plane.height, 1,
                      steps::poisoned<cl_uchar>(plane.width * plane.height)};
    queue.enqueueReadBufferRect(plane.buffer, CL_TRUE, {0, 0, 0}, {0, 0, 0},
                                {plane.width, plane.height, 1}, plane.pitch, 0, grey.width, 0,
                                grey.pixels.data());
    return grey;
}

}  // namespace fast_filter
