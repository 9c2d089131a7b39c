// Every filter here replicates the picture's border, and leaves alpha as it is.
#pragma once

#include <functional>

#include <steps/image.hpp>
#include <steps/lab.hpp>

#include "filters.hpp"

namespace image_filter {

using steps::Image;

/// A filter's result, and the time that the device spent on its kernels.
struct Filtered {
    Image picture;
    double kernel_ms = 0;
};

/// Stage 1: the 3 x 3 box filter of a grey picture.
Filtered box(const steps::Lab& lab, const Image& grey);

/// Stage 2: any 3 x 3 filter of a grey picture.
Filtered weighted(const steps::Lab& lab, const Image& grey, const Filter& filter);

/// The same filter on image objects, whose sampler handles the border, for any picture.
Filtered sampled(const steps::Lab& lab, const Image& picture, const Filter& filter);

/// The bytes in a pixel of the image objects, whatever the picture's own channels.
inline constexpr std::size_t rgba_bytes = 4;

/// Copies an RGBA image object into the colour channels of `picture`, which has the same size.
void read_colours(const cl::CommandQueue& queue, const cl::Image2D& image, Image& picture);

/// Stage 3: passes each colour channel through `filter_grey`, and adds up the kernel times.
Filtered filter_channels(const Image& picture,
                         const std::function<Filtered(const Image&)>& filter_grey);

/// Where the device keeps the pixels.
enum class Variant { buffer, image };

/// Throws InputError unless `device` has room for so many pixels, in a picture of these sides.
/// Throws Unsupported if `variant` needs image objects and the device has none.
void require_room(const cl::Device& device, Variant variant, std::size_t pixels, std::size_t width,
                  std::size_t height);

/// `filter` applied to any picture, by the function above that suits it.
Filtered filter_on_device(const steps::Lab& lab, const Image& picture, const Filter& filter,
                          Variant variant);

/// The same, by plain loops.
Image filter_on_cpu(const Image& picture, const Filter& filter);

}  // namespace image_filter
