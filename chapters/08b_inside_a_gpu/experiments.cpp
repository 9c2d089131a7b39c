#include "experiments.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <steps/device.hpp>

#include "embedded_kernels.hpp"

namespace inside_a_gpu {
namespace {

constexpr int rounds = 128;

/// Launches one work-item for each of `count` elements, in whole blocks of 256.
cl::Event launch_over(const steps::Lab& lab, const cl::Kernel& built, const cl::Buffer& in,
                      const cl::Buffer& out, std::size_t count) {
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint> kernel{built};
    const cl::NDRange group{steps::group_size(built, lab.device, 256)};
    return kernel(cl::EnqueueArgs{lab.queue, cl::NDRange{steps::round_up(count, 256)}, group}, in,
                  out, static_cast<cl_uint>(count));
}

}  // namespace

std::vector<cl_uint> random_cycle(steps::Random& random, std::size_t count) {
    // Sattolo's shuffle, which never swaps an element with itself, always gives a single cycle.
    const std::vector<cl_uint> draws = random.integers<cl_uint>(count, 0, 0xFFFF'FFFF);
    std::vector<cl_uint> next(count);
    std::iota(next.begin(), next.end(), 0U);
    for (std::size_t i = 1; i < count; ++i) {
        std::swap(next[i], next[draws[i] % i]);
    }
    return next;
}

cl::Event follow(const steps::Lab& lab, const cl::Buffer& next, const cl::Buffer& ends,
                 std::size_t items, std::size_t links) {
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl_uint> kernel{lab.build({kernels::follow}),
                                                              "follow"};
    const std::size_t group =
        steps::group_size(kernel.getKernel(), lab.device, std::min<std::size_t>(items, 256));
    return kernel(cl::EnqueueArgs{lab.queue, cl::NDRange{items}, cl::NDRange{group}}, next, ends,
                  static_cast<cl_uint>(links));
}

std::vector<cl_uint> follow_on_cpu(const std::vector<cl_uint>& next, std::size_t items,
                                   std::size_t links) {
    std::vector<cl_uint> ends(items);
    std::iota(ends.begin(), ends.end(), 0U);
    for (std::size_t link = 0; link < links; ++link) {
        for (cl_uint& at : ends) {
            at = next[at];
        }
    }
    return ends;
}

cl::Event scramble(const steps::Lab& lab, const std::string& name, const cl::Buffer& in,
                   const cl::Buffer& out, std::size_t count) {
    const cl::Program program = lab.build({kernels::paths}, fmt::format("-D ROUNDS={}", rounds));
    return launch_over(lab, {program, name.c_str()}, in, out, count);
}

std::vector<cl_uint> scramble_on_cpu(std::vector<cl_uint> values) {
    for (std::size_t element = 0; element < values.size(); ++element) {
        cl_uint& value = values[element];
        for (int i = 0; i < rounds; ++i) {
            value =
                element % 2 == 0 ? value * value + (value >> 7U) : value * value - (value >> 9U);
        }
    }
    return values;
}

cl::Event weigh(const steps::Lab& lab, const std::string& name, const cl::Buffer& in,
                const cl::Buffer& weights, std::size_t count) {
    return launch_over(lab, {lab.build({kernels::layouts}), name.c_str()}, in, weights, count);
}

}  // namespace inside_a_gpu
