#include "plane.hpp"

#include <array>

#include <steps/error.hpp>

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

void require_pair(const Plane& input, const Plane& output) {
    if (input.width != output.width || input.height != output.height ||
        input.buffer == output.buffer) {
        throw steps::InputError{"a filter needs two separate planes of one size"};
    }
}

Plane make_plane(const steps::Lab& lab, std::size_t width, std::size_t height,
                 std::string_view name) {
    const std::size_t pitch = pitch_for(width);
    return {lab.output<cl_uchar>(steps::element_count(height, pitch), name), width, height, pitch};
}

// [begin rect]
void write_plane(const steps::Lab& lab, const Plane& plane, const std::vector<cl_uchar>& pixels) {
    const std::array<std::size_t, 3> origin{0, 0, 0};
    const std::array<std::size_t, 3> region{plane.width, plane.height, 1};  // Bytes, rows, slices.
    lab.queue.enqueueWriteBufferRect(plane.buffer, CL_TRUE, origin, origin, region, plane.pitch, 0,
                                     plane.width, 0, pixels.data());
}
// [end rect]

std::vector<cl_uchar> read_plane(const steps::Lab& lab, const Plane& plane) {
    std::vector<cl_uchar> pixels = steps::poisoned<cl_uchar>(plane.width * plane.height);
    lab.queue.enqueueReadBufferRect(plane.buffer, CL_TRUE, {0, 0, 0}, {0, 0, 0},
                                    {plane.width, plane.height, 1}, plane.pitch, 0, plane.width, 0,
                                    pixels.data());
    return pixels;
}

}  // namespace fast_filter
