#include "reduction.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>
#include <steps/device.hpp>

#include "embedded_kernels.hpp"

namespace reduction {
namespace {

// `chain` adds up the main loop, the loop over what is left, and the sum of the components.
constexpr Rung tree{.name = "tree", .file = kernels::tree, .group = 256, .per_item = 2, .chain = 1};
constexpr Rung wide{
    .name = "wide", .file = kernels::wide, .group = 256, .per_item = 64, .chain = 64 / 4 + 4 + 2};
constexpr Rung solo{.name = "solo",
                    .file = kernels::solo,
                    .group = 1,
                    .per_item = 4096,
                    .chain = 4096 / 16 + 15 + 4};

cl::Kernel build_kernel(const steps::Lab& lab, const Rung& rung, const std::string& options) {
    const cl::Program program =
        lab.build({rung.file}, fmt::format("-D PER_ITEM={} {}", rung.per_item, options));
    return {program, fmt::format("sum_{}", rung.name).c_str()};
}

}  // namespace

std::vector<Rung> rungs() {
    return {tree, wide, solo};
}

Reducer::Reducer(const steps::Lab& lab, const Rung& rung, std::size_t count,
                 const std::string& options)
    : lab_{lab},
      kernel_{build_kernel(lab, rung, options)},
      count_{steps::element_count(count, 1)},
      group_{std::min(rung.group, steps::group_size(kernel_.getKernel(), lab.device,
                                                    std::bit_ceil(rung.group)))},
      tile_{group_ * rung.per_item},
      chain_per_launch_{rung.chain + static_cast<std::size_t>(std::countr_zero(group_))} {
    for (std::size_t left = count; left > tile_;) {
        left = steps::divide_up(left, tile_);
        tile_sums_.push_back(lab.output<float>(left, "tile_sums"));
    }
}

// [begin launches]
std::vector<cl::Event> Reducer::enqueue(const cl::Buffer& values, const cl::Buffer& total) {
    std::vector<cl::Event> events;
    std::size_t count = count_;
    for (std::size_t i = 0; i <= tile_sums_.size(); ++i) {
        const cl::Buffer& from = i == 0 ? values : tile_sums_[i - 1];
        const cl::Buffer& to = i == tile_sums_.size() ? total : tile_sums_[i];
        const std::size_t tiles = steps::divide_up(count, tile_);
        const cl::EnqueueArgs launch{lab_.queue, cl::NDRange{tiles * group_}, cl::NDRange{group_}};
        events.push_back(kernel_(launch, from, static_cast<cl_uint>(count), to,
                                 cl::Local(group_ * sizeof(float))));
        count = tiles;
    }
    return events;
}
// [end launches]

float Reducer::sum(const cl::Buffer& values) {
    const cl::Buffer total = lab_.output<float>(1, "total");
    enqueue(values, total);
    return lab_.download<float>(total).front();
}

std::size_t Reducer::longest_chain() const {
    return std::min(count_ - 1, (tile_sums_.size() + 1) * chain_per_launch_);
}

std::vector<float> exact_sum_values(steps::Random& random, std::size_t count) {
    // From -15 to 15, but never 0. The signs cancel, so a sum of n of them stays near 9 * sqrt(n):
    // about 420,000 at the largest size, where floats are exact up to 16,777,216.
    std::vector<float> values = random.integers<float>(count, -14, 15);
    std::replace(values.begin(), values.end(), 0.0F, -15.0F);
    return values;
}

float racy_sum(const steps::Lab& lab, const std::vector<float>& values) {
    cl::KernelFunctor<cl::Buffer, cl::Buffer> kernel{lab.build({kernels::racy}), "sum_racy"};
    const cl::Buffer input = lab.upload(values, "values");
    const cl::Buffer total = lab.upload<float>({0.0F}, "total");
    kernel(cl::EnqueueArgs{lab.queue, cl::NDRange{values.size()}}, input, total);
    return lab.download<float>(total).front();
}

}  // namespace reduction
