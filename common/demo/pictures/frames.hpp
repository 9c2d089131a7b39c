// Pictures of how something changes: numbers as colours, and several frames in one picture.
#pragma once

#include <span>
#include <vector>

#include <steps/image.hpp>

namespace demo {

/// A colour picture of `values`, row after row: dark purple for 0 or less, through red and yellow,
/// to white for 1 or more. NaN is dark too.
steps::Image paint_values(std::span<const float> values, std::size_t width, std::size_t height);

/// `picture`, with each pixel as a square of `factor` by `factor`.
steps::Image enlarge(const steps::Image& picture, std::size_t factor);

/// `frames` in reading order, `in_row` to a row, with white gaps between them. Throws
/// std::invalid_argument unless there are some, all of one size and with the same channels.
steps::Image strip(const std::vector<steps::Image>& frames, std::size_t in_row);

/// The pixels that so many frames take in one direction, with their gaps.
std::size_t strip_length(std::size_t frames, std::size_t side);

}  // namespace demo
