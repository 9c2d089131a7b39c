#include "fast_filter.hpp"

#include <cstdlib>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/fast_filter.hpp>

#include "embedded_kernels.hpp"
#include "internal/arrays.hpp"
#include "internal/builds.hpp"
#include "internal/scratch.hpp"

namespace fast_filter {
namespace {

constexpr std::size_t whole_row = steps::max_elements;

// [begin options]
std::string build_options(const Rung& rung, const Filter& filter) {
    const auto& w = filter.weights;
    return fmt::format(
        "-D ROWS={} -D ABOVE={},{},{} -D HERE={},{},{} -D BELOW={},{},{} -D DIVISOR={}", rung.rows,
        w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], filter.divisor);
}
// [end options]

cl::Kernel build_kernel(const steps::Lab& lab, const Rung& rung, const Filter& filter) {
    const std::string options =
        rung.takes_filter ? fmt::format("-D ROWS={}", rung.rows) : build_options(rung, filter);
    cl::Kernel kernel{lab.build({kernels::strip, rung.file}, options), rung.name.c_str()};
    if (rung.takes_filter) {
        cl_uint index = 5;  // After the arguments that every rung has.
        for (std::size_t row = 0; row < 3; ++row) {
            cl_short4 weights{};
            for (std::size_t col = 0; col < 3; ++col) {
                weights.s[col] = static_cast<cl_short>(filter.weights[3 * row + col]);
            }
            kernel.setArg(index++, weights);
        }
        kernel.setArg(index, filter.divisor);
    }
    return kernel;
}

Rung any_filter_rung() {
    return {.name = "weighted_any",
            .file = kernels::weighted_any,
            .columns = 16,
            .rows = 4,
            .takes_filter = true};
}

/// A build for each filter would take far longer than it saves, and the lab would keep them all.
/// So only a lab's first filter gets one.
Rung rung_for_weights(const steps::Lab& lab, const Filter& filter) {
    const Rung best = best_rung(lab.device, filter);
    const bool is_taken =
        steps::has_only_other_builds(lab, {kernels::strip, best.file}, build_options(best, filter));
    return is_taken ? any_filter_rung() : best;
}

/// Runs `rung` on buffers that have no gap between their rows.
void filter_buffers(const steps::Lab& lab, const Rung& rung, const Filter& filter,
                    const cl::Buffer& input, const cl::Buffer& output, std::size_t width,
                    std::size_t height) {
    if (width == 0 || height == 0) {
        return;
    }
    steps::require_array(lab, input, steps::element_count(height, width), 1, "input");
    steps::require_array(lab, output, width * height, 1, "output");
    steps::require_apart(input, output, "input", "output");
    const Plane from{input, width, height, width};
    const Plane to{output, width, height, width};
    FastFilter kernel{lab, rung, filter};
    if (width % 16 == 0) {
        kernel(from, to);
        return;
    }
    const steps::Lab& reusing = lab;
    const Plane padded_from = make_plane(reusing, width, height, "padded input");
    const Plane padded_to = make_plane(reusing, width, height, "padded output");
    copy_plane(lab, from, padded_from);
    kernel(padded_from, padded_to);
    copy_plane(lab, padded_to, to);
}

}  // namespace

std::vector<Rung> ladder(const cl::Device& device, const Filter& filter) {
    if (filter.name != "box") {
        return {any_filter_rung(),
                {.name = "weighted", .file = kernels::weighted, .columns = 16, .rows = 4}};
    }
    // [begin ladder]
    std::vector<Rung> rungs{
        {.name = "pixel", .file = kernels::pixel, .columns = 1, .rows = 1},
        {.name = "vectors", .file = kernels::vectors, .columns = 16, .rows = 1},
        {.name = "aligned", .file = kernels::aligned, .columns = 16, .rows = 1},
        {.name = "rolling", .file = kernels::rolling, .columns = 16, .rows = 8}};
    if (device.getInfo<CL_DEVICE_ENDIAN_LITTLE>() == CL_TRUE) {
        rungs.push_back({.name = "packed", .file = kernels::packed, .columns = 16, .rows = 4});
        rungs.push_back(
            {.name = "bands", .file = kernels::bands, .columns = whole_row, .rows = 4, .group = 1});
    }
    // [end ladder]
    return rungs;
}

Rung best_rung(const cl::Device& device, const Filter& filter) {
    std::vector<Rung> rungs = ladder(device, filter);
    if (rungs.back().name == "bands" && steps::is_gpu(device)) {
        rungs.pop_back();  // One work-item for a whole row suits only a CPU.
    }
    return rungs.back();
}

FastFilter::FastFilter(const steps::Lab& lab, const Rung& rung, const Filter& filter)
    : queue_{lab.queue},
      rung_{rung},
      kernel_{build_kernel(lab, rung, filter)},
      group_{steps::group_size(kernel_.getKernel(), lab.device, rung.group)} {}

cl::Event FastFilter::operator()(const Plane& input, const Plane& output) {
    if (input.width != output.width || input.height != output.height ||
        input.buffer == output.buffer) {
        throw steps::InputError{"a filter needs two separate planes of one size"};
    }
    // [begin launch]
    // A work-group is one row of work-items, so that together they read one run of memory.
    const std::size_t across = steps::divide_up(input.width, rung_.columns);
    const std::size_t down = steps::divide_up(input.height, rung_.rows);
    const cl::EnqueueArgs range{queue_, {steps::round_up(across, group_), down}, {group_, 1}};
    return kernel_(range, input.buffer, output.buffer, static_cast<cl_int>(input.width),
                   static_cast<cl_int>(input.height), static_cast<cl_int>(input.pitch));
    // [end launch]
}

}  // namespace fast_filter

void steps::box_filter(const Lab& lab, const cl::Buffer& input, const cl::Buffer& output,
                       std::size_t width, std::size_t height) {
    const fast_filter::Filter& box = image_filter::filter_named("box");
    fast_filter::filter_buffers(lab, fast_filter::best_rung(lab.device, box), box, input, output,
                                width, height);
}

void steps::weighted_filter(const Lab& lab, const cl::Buffer& input, const cl::Buffer& output,
                            std::size_t width, std::size_t height,
                            const std::array<cl_int, 9>& weights, cl_int divisor) {
    std::int64_t magnitude = 0;
    for (const std::int64_t weight : weights) {
        magnitude += std::abs(weight);
    }
    if (magnitude > 128 || divisor < 1 || divisor > 255) {
        throw InputError{
            "the weights' magnitudes must add up to 128 or less, and the divisor must be from 1 to "
            "255"};
    }
    const fast_filter::Filter filter{"weighted", weights, divisor};
    fast_filter::filter_buffers(lab, fast_filter::rung_for_weights(lab, filter), filter, input,
                                output, width, height);
}
