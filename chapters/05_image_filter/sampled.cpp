#include <fmt/format.h>
#include <steps/error.hpp>
#include <steps/timing.hpp>

#include "embedded_kernels.hpp"
#include "image_filter.hpp"

namespace image_filter {
namespace {

/// Four bytes for each pixel: its colour channels, then zeros.
std::vector<cl_uchar> to_rgba(const Image& picture) {
    std::vector<cl_uchar> rgba(picture.width * picture.height * rgba_bytes);
    for (std::size_t i = 0; i < picture.width * picture.height; ++i) {
        std::copy_n(&picture.pixels[i * picture.channels], picture.colour_channels(),
                    &rgba[i * rgba_bytes]);
    }
    return rgba;
}

void require_images(const cl::Device& device, std::size_t width, std::size_t height) {
    if (device.getInfo<CL_DEVICE_IMAGE_SUPPORT>() == CL_FALSE) {
        throw steps::Unsupported{
            "this device has no image support (CL_DEVICE_IMAGE_SUPPORT); use --variant buffer"};
    }
    const std::size_t max_width = device.getInfo<CL_DEVICE_IMAGE2D_MAX_WIDTH>();
    const std::size_t max_height = device.getInfo<CL_DEVICE_IMAGE2D_MAX_HEIGHT>();
    if (width > max_width || height > max_height) {
        throw steps::InputError{fmt::format(
            "{} x {} is past this device's limit of {} x {} for an image object; use --variant "
            "buffer",
            width, height, max_width, max_height)};
    }
}

}  // namespace

void require_room(const cl::Device& device, Variant variant, std::size_t pixels, std::size_t width,
                  std::size_t height) {
    if (variant == Variant::image) {
        require_images(device, width, height);
    }
    const std::uint64_t bytes = pixels * (variant == Variant::image ? rgba_bytes : 1);
    steps::require_room(device, {bytes, bytes});
}

Filtered sampled(const steps::Lab& lab, const Image& picture, const Filter& filter) {
    const std::size_t width = picture.width;
    const std::size_t height = picture.height;
    require_images(lab.device, width, height);
    cl::KernelFunctor<cl::Image2D, cl::Image2D, cl::Buffer, cl_int> kernel{
        lab.build({kernels::sampled}), "sampled"};

    // [begin images]
    // Every device with images has this format. The one-channel CL_R is optional.
    const cl::ImageFormat format{CL_RGBA, CL_UNSIGNED_INT8};
    const cl::Image2D input{lab.context, CL_MEM_READ_ONLY, format, width, height};
    const cl::Image2D output{lab.context, CL_MEM_WRITE_ONLY, format, width, height};
    const std::array<std::size_t, 3> origin{0, 0, 0};
    const std::array<std::size_t, 3> region{width, height, 1};  // In pixels, not bytes.
    lab.queue.enqueueWriteImage(input, CL_TRUE, origin, region, 0, 0, to_rgba(picture).data());
    // [end images]
    constexpr cl_uint poison = steps::poison_byte;
    lab.queue.enqueueFillImage(output, cl_uint4{{poison, poison, poison, poison}}, origin, region);

    const cl::Buffer weights =
        lab.upload(std::vector(filter.weights.begin(), filter.weights.end()), "weights");
    const cl::NDRange range{steps::round_up(width, 8), steps::round_up(height, 8)};
    const cl::Event launch =
        kernel(cl::EnqueueArgs{lab.queue, range}, input, output, weights, filter.divisor);

    Filtered result{picture, steps::event_ms(launch)};
    read_colours(lab.queue, output, result.picture);
    return result;
}

// [begin pitch]
void read_colours(const cl::CommandQueue& queue, const cl::Image2D& image, Image& picture) {
    std::size_t row_pitch = 0;  // The bytes from one row to the next: the driver may pad them.
    void* mapped = queue.enqueueMapImage(image, CL_TRUE, CL_MAP_READ, {0, 0, 0},
                                         {picture.width, picture.height, 1}, &row_pitch, nullptr);
    for (std::size_t y = 0; y < picture.height; ++y) {
        const cl_uchar* row = static_cast<const cl_uchar*>(mapped) + y * row_pitch;
        for (std::size_t x = 0; x < picture.width; ++x) {
            std::copy_n(row + x * rgba_bytes, picture.colour_channels(),
                        &picture.pixels[(y * picture.width + x) * picture.channels]);
        }
    }
    queue.enqueueUnmapMemObject(image, mapped);
    queue.finish();
}
// [end pitch]

}  // namespace image_filter
