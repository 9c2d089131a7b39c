#include "climb.hpp"

#include <steps/poison.hpp>
#include <steps/timing.hpp>

#include "image_filter.hpp"

namespace fast_filter {
namespace {

/// The median of a few runs, unless they are so slow that the one after the warm-up will do.
double typical_ms(const std::function<cl::Event()>& enqueue) {
    const auto measure = [&] { return steps::event_ms(enqueue()); };
    const double once = steps::median_ms(measure, 1);
    return once > 50 ? once : steps::median_ms(measure);
}

}  // namespace

image_filter::Filtered run_timed(const cl::Context& context, cl::CommandQueue& queue,
                                 FastFilter& filter, const steps::Image& picture) {
    const Plane input = make_plane(context, picture.width, picture.height);
    const Plane output = make_plane(context, picture.width, picture.height);
    steps::poison(queue, input.buffer);  // A result that depends on the padding will now show it.

    return image_filter::filter_channels(picture, [&](const steps::Image& grey) {
        write_plane(queue, input, grey);
        steps::poison(queue, output.buffer);
        const double ms = typical_ms([&] { return filter(queue, input, output); });
        return image_filter::Filtered{read_plane(queue, output), ms};
    });
}

double copy_ms(const cl::Context& context, const cl::CommandQueue& queue,
               const steps::Image& picture) {
    const std::size_t bytes = picture.width * picture.height;
    const cl::Buffer from{context, CL_MEM_READ_WRITE, bytes};
    const cl::Buffer to{context, CL_MEM_READ_WRITE, bytes};
    steps::poison(queue, from);  // Memory that was never written can be unfairly quick to read.

    const double ms = typical_ms([&] {
        cl::Event done;
        queue.enqueueCopyBuffer(from, to, 0, 0, bytes, nullptr, &done);
        return done;
    });
    return ms * static_cast<double>(picture.colour_channels());
}

}  // namespace fast_filter
