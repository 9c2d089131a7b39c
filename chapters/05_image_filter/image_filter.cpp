#include "image_filter.hpp"

#include <steps/timing.hpp>

#include "embedded_kernels.hpp"

namespace image_filter {
namespace {

// [begin map]
Image read_by_mapping(const cl::CommandQueue& queue, const cl::Buffer& buffer, std::size_t width,
                      std::size_t height) {
    // Allocate before the map. An exception between the map and the unmap would skip the unmap.
    Image grey{width, height, 1, steps::poisoned<cl_uchar>(width * height)};

    void* mapped = queue.enqueueMapBuffer(buffer, CL_TRUE, CL_MAP_READ, 0, grey.pixels.size());
    std::copy_n(static_cast<const cl_uchar*>(mapped), grey.pixels.size(), grey.pixels.begin());
    queue.enqueueUnmapMemObject(buffer, mapped);
    queue.finish();  // The unmap is a command too, and enqueued does not mean done.
    return grey;
}
// [end map]

}  // namespace

Filtered box(const steps::Lab& lab, const Image& grey) {
    // [begin box]
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_int, cl_int> kernel{lab.build({kernels::box}),
                                                                     "box"};
    const cl::Buffer input = lab.upload(grey.pixels, "input");
    const cl::Buffer output = lab.output<cl_uchar>(grey.pixels.size(), "output");

    const cl::NDRange range{steps::round_up(grey.width, 8), steps::round_up(grey.height, 8)};
    const cl::Event launch =
        kernel(cl::EnqueueArgs{lab.queue, range}, input, output, static_cast<cl_int>(grey.width),
               static_cast<cl_int>(grey.height));
    return {read_by_mapping(lab.queue, output, grey.width, grey.height), steps::event_ms(launch)};
    // [end box]
}

Filtered weighted(const steps::Lab& lab, const Image& grey, const Filter& filter) {
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_int, cl_int, cl::Buffer, cl_int> kernel{
        lab.build({kernels::weighted}), "weighted"};
    // [begin weights]
    const cl::Buffer weights =
        lab.upload(std::vector(filter.weights.begin(), filter.weights.end()), "weights");
    // [end weights]
    const cl::Buffer input = lab.upload(grey.pixels, "input");
    const cl::Buffer output = lab.output<cl_uchar>(grey.pixels.size(), "output");

    const cl::NDRange range{steps::round_up(grey.width, 8), steps::round_up(grey.height, 8)};
    const cl::Event launch =
        kernel(cl::EnqueueArgs{lab.queue, range}, input, output, static_cast<cl_int>(grey.width),
               static_cast<cl_int>(grey.height), weights, filter.divisor);
    return {read_by_mapping(lab.queue, output, grey.width, grey.height), steps::event_ms(launch)};
}

// [begin channels]
Filtered filter_channels(const Image& picture,
                         const std::function<Filtered(const Image&)>& filter_grey) {
    Filtered result{picture};  // A copy. The loop replaces every channel except alpha.
    for (std::size_t channel = 0; channel < picture.colour_channels(); ++channel) {
        const Filtered grey = filter_grey(steps::get_channel(picture, channel));
        steps::set_channel(result.picture, channel, grey.picture);
        result.kernel_ms += grey.kernel_ms;
    }
    return result;
}
// [end channels]

Filtered filter_on_device(const steps::Lab& lab, const Image& picture, const Filter& filter,
                          Variant variant) {
    if (variant == Variant::image) {
        return sampled(lab, picture, filter);
    }
    return filter_channels(picture, [&](const Image& grey) {
        return filter.name == "box" ? box(lab, grey) : weighted(lab, grey, filter);
    });
}

}  // namespace image_filter
