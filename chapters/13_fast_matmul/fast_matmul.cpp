#include "fast_matmul.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/fast_matmul.hpp>

#include "internal/arrays.hpp"
#include "internal/scratch.hpp"

namespace fast_matmul {
namespace {

bool fits(const Plan& plan, const cl::Device& device) {
    const std::vector<std::size_t> longest = device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
    return plan.group[0] <= longest.at(0) && plan.group[1] <= longest.at(1) &&
           plan.group[0] * plan.group[1] <= device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>() &&
           plan.local_bytes <= device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>();
}

std::size_t elements_of(const std::optional<Copy>& copy) {
    return copy ? steps::element_count(copy->rows, copy->cols) : 0;
}

}  // namespace

std::vector<Shape> preferred_shapes(const Rung& rung, const cl::Device& device,
                                    const Sizes& sizes) {
    std::vector<Shape> shapes = rung.good_shapes(device, sizes);
    std::erase_if(shapes, [&](const Shape& shape) { return !rung.plan(shape, sizes).is_valid; });
    return shapes;
}

std::vector<Shape> shapes_to_try(const Rung& rung, const cl::Device& device, const Sizes& sizes) {
    const auto is_unusable = [&](const Shape& shape) {
        const Plan plan = rung.plan(shape, sizes);
        return !plan.is_valid || !fits(plan, device);
    };
    const std::vector<Shape> preferred = preferred_shapes(rung, device, sizes);
    std::vector<Shape> shapes{
        *std::find_if_not(preferred.begin(), preferred.end() - 1, is_unusable)};
    for (const Shape& shape : rung.search_grid(device, sizes)) {
        if (!is_unusable(shape) && shape != shapes.front()) {
            shapes.push_back(shape);
        }
    }
    return shapes;
}

std::vector<std::uint64_t> buffer_bytes(const Rung& rung, const cl::Device& device,
                                        const Sizes& sizes) {
    const auto [m, n, k] = sizes;
    const Plan plan = rung.plan(preferred_shapes(rung, device, sizes).front(), sizes);
    std::vector<std::uint64_t> bytes{steps::element_count(m, k), steps::element_count(k, n),
                                     steps::element_count(m, n), elements_of(plan.a_copy),
                                     elements_of(plan.b_copy),   plan.scratch};
    for (std::uint64_t& size : bytes) {
        size *= sizeof(float);
    }
    return bytes;
}

Multiplier::Multiplier(const steps::Lab& lab, const Rung& rung, const Sizes& sizes,
                       std::vector<Shape> shapes)
    : lab_{lab}, sizes_{sizes} {
    if (shapes.empty()) {
        shapes = preferred_shapes(rung, lab.device, sizes);
    }
    if (std::none_of(shapes.begin(), shapes.end(),
                     [&](const Shape& shape) { return build(rung, shape); })) {
        throw steps::Unsupported{
            fmt::format("{} needs groups of {} work-items and {} bytes of local memory, which is "
                        "above this device's limits for the kernel",
                        rung.name, plan_.group[0] * plan_.group[1], plan_.local_bytes)};
    }
    if (plan_.a_copy) {
        a_copy_ = lab.allocate<float>(elements_of(plan_.a_copy), "copy of a");
    }
    if (plan_.b_copy) {
        b_copy_ = lab.allocate<float>(elements_of(plan_.b_copy), "copy of b");
    }
    if (plan_.prepare) {
        launch_ = plan_.prepare(lab, program_);
    }
}

bool Multiplier::build(const Rung& rung, const Shape& shape) {
    shape_ = shape;
    plan_ = rung.plan(shape, sizes_);
    if (!fits(plan_, lab_.device)) {
        return false;
    }
    program_ = lab_.build(rung.files,
                          fmt::format("{} -D VECTOR_WIDTH={}",
                                      plan_.options.empty() ? build_options(shape) : plan_.options,
                                      vector_width(lab_.device)));
    // Only now can the driver say whether a group of these work-items has enough registers.
    return steps::kernel_fits({program_, "multiply"}, lab_.device, plan_.group[0] * plan_.group[1]);
}

// [begin enqueue]
std::vector<cl::Event> Multiplier::enqueue(const cl::Buffer& a, const cl::Buffer& b,
                                           const cl::Buffer& c) const {
    if (launch_) {
        return launch_(a, b, c);
    }
    std::vector<cl::Event> events;
    if (plan_.a_copy) {
        events.push_back(plan_.a_copy->enqueue(lab_, program_, a, a_copy_));
    }
    if (plan_.b_copy) {
        events.push_back(plan_.b_copy->enqueue(lab_, program_, b, b_copy_));
    }
    const std::size_t k = plan_.a_copy ? plan_.a_copy->cols : sizes_.k;
    cl::KernelFunctor<cl_uint, cl_uint, cl_uint, cl::Buffer, cl::Buffer, cl::Buffer> multiply{
        program_, "multiply"};
    events.push_back(multiply(cl::EnqueueArgs{lab_.queue, plan_.range, plan_.group},
                              static_cast<cl_uint>(sizes_.m), static_cast<cl_uint>(sizes_.n),
                              static_cast<cl_uint>(k), plan_.a_copy ? a_copy_ : a,
                              plan_.b_copy ? b_copy_ : b, c));
    return events;
}
// [end enqueue]

Multiplier highest_that_runs(const steps::Lab& lab, std::vector<Rung> rungs, const Sizes& sizes) {
    for (;; rungs.pop_back()) {
        try {
            return {lab, rungs.back(), sizes};
        } catch (const steps::Unsupported&) {
            if (rungs.size() == 1) {
                throw;
            }
        }
    }
}

}  // namespace fast_matmul

void steps::matmul(const Lab& lab, const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c,
                   std::size_t m, std::size_t n, std::size_t k) {
    if (m == 0 || n == 0) {
        return;
    }
    require_array(lab, c, element_count(m, n), sizeof(float), "c");
    if (k == 0) {  // A sum of no products.
        lab.queue.enqueueFillBuffer(c, 0.0F, 0, m * n * sizeof(float));
        return;
    }
    require_array(lab, a, element_count(m, k), sizeof(float), "a");
    require_array(lab, b, element_count(k, n), sizeof(float), "b");
    require_apart(a, c, "a", "c");
    require_apart(b, c, "b", "c");
    const fast_matmul::Sizes sizes{m, n, k};
    const Lab& reusing = lab;
    fast_matmul::highest_that_runs(reusing, fast_matmul::ladder_for(lab.device, sizes), sizes)
        .enqueue(a, b, c);
}
