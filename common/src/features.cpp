#include "internal/features.hpp"

#include <array>
#include <climits>
#include <string>

#include <steps/device.hpp>

#include "internal/loader.hpp"

namespace steps {
namespace {

// In the order of the enumeration.
constexpr std::array<std::string_view, 8> names{"device enqueue",
                                                "sub-groups",
                                                "sub-group shuffles",
                                                "sub-group ballots",
                                                "work-group collectives",
                                                "shared virtual memory",
                                                "fine-grained shared virtual memory",
                                                "SPIR-V"};

#ifdef CL_VERSION_3_0
/// The bindings know the types of OpenCL 1.2's queries only.
template <class Answer>
Answer ask(const cl::Device& device, cl_device_info question) {
    Answer answer{};
    device.getInfo(question, &answer);
    return answer;
}

// [begin sub_groups]
bool has_sub_groups(const cl::Device& device) {
    if (device_version(device) >= Version{3, 0}) {
        return ask<cl_uint>(device, CL_DEVICE_MAX_NUM_SUB_GROUPS) > 0;
    }
    return device_version(device) >= Version{2, 0} && has_extension(device, "cl_khr_subgroups");
}
// [end sub_groups]

bool has_work_group_collectives(const cl::Device& device) {
    if (device_version(device) >= Version{3, 0}) {
        return ask<cl_bool>(device, CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT) == CL_TRUE;
    }
    return device_version(device) >= Version{2, 0};
}

// [begin svm]
bool has_svm(const cl::Device& device, cl_device_svm_capabilities kind) {
    return device_version(device) >= Version{2, 0} &&
           (ask<cl_device_svm_capabilities>(device, CL_DEVICE_SVM_CAPABILITIES) & kind) != 0 &&
           device.getInfo<CL_DEVICE_ADDRESS_BITS>() == CHAR_BIT * sizeof(void*) &&
           loader_has("clSVMAlloc");
}
// [end svm]

/// Some drivers list only their newest version, such as SPIR-V_1.2, and take the older ones too.
bool has_spirv(const cl::Device& device) {
    return device_version(device) >= Version{2, 1} &&
           ask<std::string>(device, CL_DEVICE_IL_VERSION).find("SPIR-V_1.") != std::string::npos &&
           loader_has("clCreateProgramWithIL");
}
#endif

}  // namespace

bool has_feature([[maybe_unused]] const cl::Device& device, [[maybe_unused]] Feature feature) {
#ifdef CL_VERSION_3_0
    switch (feature) {
        case Feature::device_enqueue:
            return has_device_enqueue(device);
        case Feature::sub_groups:
            return has_sub_groups(device);
        case Feature::shuffles:
            return has_sub_groups(device) && has_extension(device, "cl_khr_subgroup_shuffle");
        case Feature::ballots:
            return has_sub_groups(device) && has_extension(device, "cl_khr_subgroup_ballot");
        case Feature::work_group_collectives:
            return has_work_group_collectives(device);
        case Feature::coarse_svm:
            return has_svm(device, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
        case Feature::fine_svm:
            return has_svm(device, CL_DEVICE_SVM_FINE_GRAIN_BUFFER);
        case Feature::spirv:
            return has_spirv(device);
    }
#endif
    return false;
}

std::string_view name_of(Feature feature) {
    return names.at(static_cast<std::size_t>(feature));
}

std::optional<Feature> feature_named(std::string_view name) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (names[i] == name) {
            return static_cast<Feature>(i);
        }
    }
    return std::nullopt;
}

}  // namespace steps
