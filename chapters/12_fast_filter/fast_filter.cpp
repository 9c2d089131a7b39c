#include "fast_filter.hpp"

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/program.hpp>
#include <steps/sizes.hpp>

#include "embedded_kernels.hpp"

namespace fast_filter {
namespace {

// [begin options]
std::string build_options(const Rung& rung, const Filter& filter) {
    const auto& w = filter.weights;
    return fmt::format("-DROWS={} -DABOVE={},{},{} -DHERE={},{},{} -DBELOW={},{},{} -DDIVISOR={}",
                       rung.rows, w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8],
                       filter.divisor);
}
// [end options]

}  // namespace

std::vector<Rung> ladder(const cl::Device& device, const Filter& filter) {
    if (filter.name != "box") {
        return {{"weighted", kernels::weighted, 16, 4}};
    }
    // [begin ladder]
    std::vector<Rung> rungs{{"pixel", kernels::pixel, 1, 1},
                            {"vectors", kernels::vectors, 16, 1},
                            {"aligned", kernels::aligned, 16, 1},
                            {"rolling", kernels::rolling, 16, 8}};
    if (device.getInfo<CL_DEVICE_ENDIAN_LITTLE>() == CL_TRUE) {
        rungs.push_back({"packed", kernels::packed, 16, 4});
    }
    // [end ladder]
    return rungs;
}

std::string best_rung(const cl::Device& device, const Filter& filter) {
    // A CPU has real 16-bit vector instructions, so packing only gives it more to do.
    const std::string top = ladder(device, filter).back().name;
    return top == "packed" && !steps::is_gpu(device) ? "rolling" : top;
}

FastFilter::FastFilter(const cl::Context& context, const cl::Device& device, const Rung& rung,
                       const Filter& filter, const std::filesystem::path& kernel_dir)
    : rung_{rung},
      kernel_{steps::build_program(context, {kernels::strip, rung.file}, kernel_dir,
                                   build_options(rung, filter)),
              rung.name},
      group_{steps::group_size(kernel_.getKernel(), device, 128)} {}

cl::Event FastFilter::operator()(cl::CommandQueue& queue, const Plane& input, const Plane& output) {
    if (input.width != output.width || input.height != output.height ||
        input.buffer == output.buffer) {
        throw steps::InputError{"a filter needs two separate planes of one size"};
    }
    // [begin launch]
    // A work-group is one row of work-items, so that together they read one run of memory.
    const std::size_t across = steps::divide_up(input.width, rung_.columns);
    const std::size_t down = steps::divide_up(input.height, rung_.rows);
    const cl::EnqueueArgs range{queue, {steps::round_up(across, group_), down}, {group_, 1}};
    return kernel_(range, input.buffer, output.buffer, static_cast<cl_int>(input.width),
                   static_cast<cl_int>(input.height), static_cast<cl_int>(input.pitch));
    // [end launch]
}

}  // namespace fast_filter
