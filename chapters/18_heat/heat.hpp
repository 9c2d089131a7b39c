// A plate of cells, and the steps that spread heat through it on one device.
#pragma once

#include <steps/verify.hpp>

#include "rungs.hpp"

namespace heat {

/// The longest side of a plate, so that no kernel's `int` overflows in a halo.
inline constexpr std::size_t max_side = 1'000'000;

/// A temperature from 0 to 1 for each cell, row after row.
struct Plate {
    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<float> cells;
};

/// Throws InputError, naming the limit, unless `device` can hold `copies` plates of this size.
void require_plates(const cl::Device& device, std::size_t width, std::size_t height,
                    std::size_t copies);

/// The reference: `plate` after `count` steps, in double precision.
std::vector<double> spread_on_cpu(const Plate& plate, std::size_t count);

/// How far from the reference `count` steps in floats can end, in whatever order they add.
constexpr steps::Tolerance tolerance_after(std::size_t count) {
    return {.absolute = steps::rounding_error(4 * count)};
}

/// Enqueues one launch of a rung of the ladder, from `now` to `next`, and does not wait.
cl::Event launch(const steps::Lab& lab, Fitted& rung, const cl::Buffer& now, const cl::Buffer& next,
                 std::size_t width, std::size_t height);

/// Runs the stage largest_change on `count` cells, and returns what each group found.
std::vector<float> changes_by_group(const steps::Lab& lab, Fitted& stage, const cl::Buffer& before,
                                    const cl::Buffer& after, std::size_t count);

}  // namespace heat
