#include "fast_filter.hpp"

#include <fmt/format.h>
#include <steps/device.hpp>

#include "embedded_kernels.hpp"

namespace fast_filter {
namespace {

// [begin launch]
/// How a kernel divides the picture among its work-items.
struct Shape {
    std::size_t columns;      ///< The pixels across that one work-item computes.
    std::size_t rows;         ///< The pixels down.
    std::size_t group = 128;  ///< The work-items in a group, if the device allows so many.
};

cl::Event launch(const steps::Lab& lab, cl::Kernel& kernel, const Plane& input, const Plane& output,
                 Shape shape) {
    require_pair(input, output);
    const std::size_t across = steps::divide_up(input.width, shape.columns);
    const std::size_t down = steps::divide_up(input.height, shape.rows);

    // A work-group is one row of work-items, so that together they read consecutive addresses.
    const std::size_t group = steps::group_size(kernel, lab.device, shape.group);
    const cl::EnqueueArgs range{lab.queue, {steps::round_up(across, group), down}, {group, 1}};
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_int, cl_int, cl_int> enqueue{kernel};
    return enqueue(range, input.buffer, output.buffer, static_cast<cl_int>(input.width),
                   static_cast<cl_int>(input.height), static_cast<cl_int>(input.pitch));
}

cl::Event pixel(const steps::Lab& lab, const Plane& input, const Plane& output) {
    cl::Kernel kernel{lab.build({kernels::pixel}), "pixel"};
    return launch(lab, kernel, input, output, {.columns = 1, .rows = 1});
}
// [end launch]

cl::Event vectors(const steps::Lab& lab, const Plane& input, const Plane& output) {
    cl::Kernel kernel{lab.build({kernels::vectors}), "vectors"};
    return launch(lab, kernel, input, output, {.columns = 16, .rows = 1});
}

cl::Event aligned(const steps::Lab& lab, const Plane& input, const Plane& output) {
    cl::Kernel kernel{lab.build({kernels::aligned}), "aligned"};
    return launch(lab, kernel, input, output, {.columns = 16, .rows = 1});
}

// [begin rolling]
cl::Event rolling(const steps::Lab& lab, const Plane& input, const Plane& output) {
    cl::Kernel kernel{lab.build({kernels::rolling}, "-D ROWS=8"), "rolling"};
    return launch(lab, kernel, input, output, {.columns = 16, .rows = 8});
}
// [end rolling]

// [begin packed]
cl::Event packed(const steps::Lab& lab, const Plane& input, const Plane& output) {
    cl::Kernel kernel{lab.build({kernels::packed}, "-D ROWS=4"), "packed"};
    return launch(lab, kernel, input, output, {.columns = 16, .rows = 4});
}
// [end packed]

// [begin bands]
cl::Event bands(const steps::Lab& lab, const Plane& input, const Plane& output) {
    cl::Kernel kernel{lab.build({kernels::bands}, "-D ROWS=4"), "bands"};
    return launch(lab, kernel, input, output, {.columns = input.width, .rows = 4, .group = 1});
}
// [end bands]

// [begin weighted]
cl::Event weighted(const steps::Lab& lab, const Plane& input, const Plane& output,
                   const Filter& filter) {
    const auto& w = filter.weights;
    const std::string options =
        fmt::format("-D ROWS=4 -D ABOVE={},{},{} -D HERE={},{},{} -D BELOW={},{},{} -D DIVISOR={}",
                    w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8], filter.divisor);
    cl::Kernel kernel{lab.build({kernels::weighted}, options), "weighted"};
    return launch(lab, kernel, input, output, {.columns = 16, .rows = 4});
}
// [end weighted]

cl::Event weighted_any(const steps::Lab& lab, const Plane& input, const Plane& output,
                       const Filter& filter) {
    cl::Kernel kernel{lab.build({kernels::weighted_any}, "-D ROWS=4"), "weighted_any"};
    cl_uint index = 5;  // launch() sets the first five arguments.
    for (std::size_t row = 0; row < 3; ++row) {
        cl_short4 weights{};
        for (std::size_t col = 0; col < 3; ++col) {
            weights.s[col] = static_cast<cl_short>(filter.weights[3 * row + col]);
        }
        kernel.setArg(index++, weights);
    }
    kernel.setArg(index, filter.divisor);
    return launch(lab, kernel, input, output, {.columns = 16, .rows = 4});
}

}  // namespace

std::vector<Rung> ladder(const cl::Device& device, const Filter& filter) {
    if (filter.name != "box") {
        return {{"weighted_any", [filter](auto&... args) { return weighted_any(args..., filter); }},
                {"weighted", [filter](auto&... args) { return weighted(args..., filter); }}};
    }
    std::vector<Rung> rungs{
        {"pixel", pixel}, {"vectors", vectors}, {"aligned", aligned}, {"rolling", rolling}};
    if (device.getInfo<CL_DEVICE_ENDIAN_LITTLE>() == CL_TRUE) {
        rungs.push_back({"packed", packed});
        rungs.push_back({"bands", bands});
    }
    return rungs;
}

}  // namespace fast_filter
