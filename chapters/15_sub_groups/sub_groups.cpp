#include "sub_groups.hpp"

#include <algorithm>

#include "06_device_enqueue/device_queue.hpp"
#include "embedded_kernels.hpp"
#include "internal/features.hpp"

namespace sub_groups {
namespace {

using steps::Feature;

/// The tiles are those of the rungs tree and pairs, so only the work inside a group differs.
template <class Rung>
Rung rung(std::string_view name, steps::KernelFile file) {
    return {.name = name, .file = file, .group = 256, .per_item = 2};
}

}  // namespace

std::string language(const cl::Device& device) {
    return device_enqueue::language_option(steps::device_version(device));
}

std::vector<reduction::Rung> sum_rungs(const cl::Device& device) {
    std::vector<reduction::Rung> rungs;
    if (has_feature(device, Feature::sub_groups)) {
        rungs.push_back(rung<reduction::Rung>("sub_group", kernels::sum_sub_group));
    }
    if (has_feature(device, Feature::shuffles)) {
        rungs.push_back(rung<reduction::Rung>("shuffle", kernels::sum_shuffle));
    }
    if (has_feature(device, Feature::work_group_collectives)) {
        rungs.push_back(rung<reduction::Rung>("work_group", kernels::sum_work_group));
    }
    return rungs;
}

std::vector<scan::Rung> scan_rungs(const cl::Device& device) {
    std::vector<scan::Rung> rungs;
    if (has_feature(device, Feature::sub_groups)) {
        rungs.push_back(rung<scan::Rung>("sub_group", kernels::scan_sub_group));
    }
    if (has_feature(device, Feature::work_group_collectives)) {
        rungs.push_back(rung<scan::Rung>("work_group", kernels::scan_work_group));
    }
    return rungs;
}

Lanes show_lanes(const steps::Lab& lab, const std::vector<cl_uint>& values) {
    cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl::Buffer, cl::Buffer> kernel{
        lab.build({kernels::lanes}, language(lab.device)), "show_lanes"};
    const std::size_t group =
        std::min(values.size(), steps::group_size(kernel.getKernel(), lab.device, 256));
    const cl::Buffer input = lab.upload(values, "values");
    const cl::Buffer sub_groups = lab.output<cl_uint>(group, "sub_groups");
    const cl::Buffer lanes = lab.output<cl_uint>(group, "lanes");
    const cl::Buffer sums = lab.output<cl_uint>(group, "sums");
    const cl::Buffer scans = lab.output<cl_uint>(group, "scans");
    kernel({lab.queue, cl::NDRange{group}, cl::NDRange{group}}, input, sub_groups, lanes, sums,
           scans);
    return {lab.download<cl_uint>(sub_groups), lab.download<cl_uint>(lanes),
            lab.download<cl_uint>(sums), lab.download<cl_uint>(scans)};
}

}  // namespace sub_groups
