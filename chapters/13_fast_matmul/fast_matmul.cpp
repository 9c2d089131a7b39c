#include "fast_matmul.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>

namespace fast_matmul {
namespace {

bool fits(const Needs& needs, const cl::Device& device) {
    const std::vector<std::size_t> longest = device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
    return needs.group[0] <= longest.at(0) && needs.group[1] <= longest.at(1) &&
           needs.group[0] * needs.group[1] <= device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>() &&
           needs.local_bytes <= device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
}

Kernels build(const steps::Lab& lab, const Rung& rung, const std::string& options) {
    const cl::Program program = lab.build(rung.files, options);
    Kernels built{.multiply = {program, "multiply"}};
    if (const auto& [name, files] = rung.helper; !name.empty()) {
        built.helper = {files.empty() ? program : lab.build(files), name.c_str()};
    }
    return built;
}

}  // namespace

std::vector<Shape> preferred_shapes(const Rung& rung, const cl::Device& device, const Task& task) {
    std::vector<Shape> shapes = rung.good_shapes(device, task);
    std::erase_if(shapes, [&](const Shape& shape) { return !rung.needs(shape, task).is_valid; });
    return shapes;
}

std::vector<Shape> shapes_to_try(const Rung& rung, const cl::Device& device, const Task& task) {
    const auto is_unusable = [&](const Shape& shape) {
        const Needs needs = rung.needs(shape, task);
        return !needs.is_valid || !fits(needs, device);
    };
    const std::vector<Shape> preferred = preferred_shapes(rung, device, task);
    std::vector<Shape> shapes{
        *std::find_if_not(preferred.begin(), preferred.end() - 1, is_unusable)};
    for (const Shape& shape : rung.search_grid(device, task)) {
        if (!is_unusable(shape) && shape != shapes.front()) {
            shapes.push_back(shape);
        }
    }
    return shapes;
}

std::vector<std::uint64_t> buffer_bytes(const Rung& rung, const cl::Device& device,
                                        const Task& task) {
    const auto [m, n, k] = task.sizes;
    std::vector<std::uint64_t> bytes{steps::element_count(m, k), steps::element_count(k, n),
                                     steps::element_count(m, n)};
    const Needs needs = rung.needs(preferred_shapes(rung, device, task).front(), task);
    bytes.insert(bytes.end(), needs.temporaries.begin(), needs.temporaries.end());
    for (std::uint64_t& size : bytes) {
        size *= sizeof(float);
    }
    return bytes;
}

Events Plan::enqueue(const steps::Lab& lab, const Task& task, const cl::Buffer& a,
                     const cl::Buffer& b, const cl::Buffer& c, Temporary temporary) const {
    const auto [m, n, k] = task.sizes;
    return launch({lab, *kernels, shape, static_cast<cl_uint>(m), static_cast<cl_uint>(n),
                   static_cast<cl_uint>(k), a, b, c, std::move(temporary), task.options});
}

Plan make_plan(const steps::Lab& lab, KernelCache& cache, const Rung& rung, const Task& task,
               std::vector<Shape> shapes) {
    if (!rung.can_do(task)) {
        throw steps::Unsupported{
            fmt::format("{} cannot transpose or scale; only rungs 11 to 13 can", rung.name)};
    }
    if (shapes.empty()) {
        shapes = preferred_shapes(rung, lab.device, task);
    }
    Needs needs;
    for (const Shape& shape : shapes) {
        needs = rung.needs(shape, task);
        if (!fits(needs, lab.device)) {
            continue;
        }
        const std::string options =
            fmt::format("{} -D VECTOR_WIDTH={}",
                        needs.build_options.empty() ? shape_options(shape) : needs.build_options,
                        vector_width(lab.device));
        std::shared_ptr<Kernels>& built = cache[rung.name + options];
        if (!built) {
            built = std::make_shared<Kernels>(build(lab, rung, options));
        }
        // Only now can the driver say whether a group of these work-items has enough registers.
        if (steps::kernel_fits(built->multiply, lab.device, needs.group[0] * needs.group[1])) {
            return {rung.launch, shape, built};
        }
    }
    throw steps::Unsupported{
        fmt::format("{} needs groups of {} work-items and {} bytes of local memory, which is "
                    "above this device's limits for the kernel",
                    rung.name, needs.group[0] * needs.group[1], needs.local_bytes)};
}

Plan plan_highest(const steps::Lab& lab, KernelCache& cache, std::vector<Rung> rungs,
                  const Task& task) {
    for (;; rungs.pop_back()) {
        try {
            return make_plan(lab, cache, rungs.back(), task);
        } catch (const steps::Unsupported&) {
            if (rungs.size() == 1) {
                throw;
            }
        }
    }
}

Multiplier::Multiplier(const steps::Lab& lab, const Rung& rung, const Task& task,
                       std::vector<Shape> shapes)
    : lab_{lab}, task_{task}, plan_{make_plan(lab, cache_, rung, task, std::move(shapes))} {}

Multiplier::Multiplier(const steps::Lab& lab, std::vector<Rung> rungs, const Task& task)
    : lab_{lab}, task_{task}, plan_{plan_highest(lab, cache_, std::move(rungs), task)} {}

Events Multiplier::enqueue(const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c) const {
    return plan_.enqueue(lab_, task_, a, b, c, [this](std::size_t floats, std::string_view name) {
        cl::Buffer& buffer = temporaries_[std::string{name}];
        if (buffer.get() == nullptr) {
            buffer = lab_.output<float>(floats, name);
        }
        return buffer;
    });
}

}  // namespace fast_matmul
