// Making a reader's photograph small and simple enough for a project.
#pragma once

#include <steps/image.hpp>

namespace demo {

/// `picture` in its own proportions, and no larger than `width` x `height`. Each pixel is the mean
/// of those that it covers. What was transparent is white, so the result is grey or RGB.
steps::Image shrink(const steps::Image& picture, std::size_t width, std::size_t height);

}  // namespace demo
