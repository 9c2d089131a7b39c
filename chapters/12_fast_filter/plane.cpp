#include "plane.hpp"

#include "internal/arrays.hpp"
#include "internal/pocl.hpp"

namespace fast_filter {
namespace {

/// The kernels need a multiple of 16. A GPU moves memory in pieces of 32 bytes or more.
std::size_t pitch_for(std::size_t width) {
    return steps::round_up(width, 32);
}

/// PoCL 3.1 crashes in a rectangular copy of a sub-buffer, so it gets the buffer around that one.
steps::Place place_to_copy(const cl::Device& device, const cl::Buffer& buffer) {
    const cl::Platform platform{device.getInfo<CL_DEVICE_PLATFORM>()};
    return steps::is_pocl(platform) ? steps::place_of(buffer) : steps::Place{buffer.get(), 0};
}

}  // namespace

void require_planes(const cl::Device& device, std::size_t width, std::size_t height) {
    // The kernels index with an int, padding included.
    const std::size_t bytes = steps::element_count(height, pitch_for(width));
    steps::require_room(device, {bytes, bytes});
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

void copy_plane(const steps::Lab& lab, const Plane& from, const Plane& to) {
    const steps::Place source = place_to_copy(lab.device, from.buffer);
    const steps::Place target = place_to_copy(lab.device, to.buffer);
    lab.queue.enqueueCopyBufferRect(cl::Buffer{source.whole, true}, cl::Buffer{target.whole, true},
                                    {source.offset, 0, 0}, {target.offset, 0, 0},
                                    {from.width, from.height, 1}, from.pitch, 0, to.pitch, 0);
}

}  // namespace fast_filter
