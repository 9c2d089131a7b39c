#pragma once

#include <vector>

#include <steps/image.hpp>

#include "histogram.hpp"

namespace histogram {

/// The new level for each old one, which spreads the counted `bins` evenly from 0 to 255.
/// If all the counts are in one bin, every level stays as it is.
std::vector<cl_uchar> equalising_table(const std::vector<cl_uint>& bins);

/// Each of `bytes` replaced by its entry in `table`, on the device.
std::vector<cl_uchar> look_up(Lab& lab, const cl::Buffer& bytes,
                              const std::vector<cl_uchar>& table);

/// A picture's grey levels, or its red, green and blue levels together. Alpha is left out.
std::vector<cl_uchar> colour_levels(const steps::Image& image);

/// The reverse of colour_levels(). Alpha stays as it is.
void set_colour_levels(steps::Image& image, const std::vector<cl_uchar>& levels);

}  // namespace histogram
