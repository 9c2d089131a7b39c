// What came after OpenCL 1.2, and how to ask a device of any version for it.
#pragma once

#include <optional>
#include <string_view>

#include <steps/opencl.hpp>

namespace steps {

enum class Feature {
    device_enqueue,
    sub_groups,
    shuffles,
    ballots,
    work_group_collectives,
    coarse_svm,
    fine_svm,
    spirv,
};

/// True if the device has `feature`, and this build can use it.
bool has_feature(const cl::Device& device, Feature feature);

/// What messages and an exercise's `Needs:` line call it: "sub-groups".
std::string_view name_of(Feature feature);

/// The feature of that name, if there is one.
std::optional<Feature> feature_named(std::string_view name);

}  // namespace steps
