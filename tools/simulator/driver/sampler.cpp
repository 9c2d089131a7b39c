#include "simulator/driver/memory.hpp"

namespace driver {
namespace {

cl_sampler create_sampler_with_properties(Context& context,
                                          const cl_sampler_properties* properties) {
    const auto sampler = std::make_shared<Sampler>();
    sampler->context = context.shared();
    const auto& list = sampler->properties = property_list(properties);
    for (std::size_t i = 0; i + 1 < list.size(); i += 2) {
        cl_uint* setting = list[i] == CL_SAMPLER_NORMALIZED_COORDS ? &sampler->normalized
                           : list[i] == CL_SAMPLER_ADDRESSING_MODE ? &sampler->addressing
                           : list[i] == CL_SAMPLER_FILTER_MODE     ? &sampler->filter
                                                                   : nullptr;
        require(setting != nullptr, CL_INVALID_VALUE);
        tell(setting, static_cast<cl_uint>(list[i + 1]));
    }
    require(sampler->normalized <= CL_TRUE && sampler->addressing >= CL_ADDRESS_NONE &&
                sampler->addressing <= CL_ADDRESS_MIRRORED_REPEAT &&
                (sampler->filter == CL_FILTER_NEAREST || sampler->filter == CL_FILTER_LINEAR),
            CL_INVALID_VALUE);
    return sampler->hand_out();
}

cl_sampler create_sampler(Context& context, cl_bool normalized, cl_addressing_mode addressing,
                          cl_filter_mode filter) {
    const cl_sampler_properties list[] = {CL_SAMPLER_NORMALIZED_COORDS,
                                          normalized,
                                          CL_SAMPLER_ADDRESSING_MODE,
                                          addressing,
                                          CL_SAMPLER_FILTER_MODE,
                                          filter,
                                          0};
    cl_sampler made = create_sampler_with_properties(context, list);
    Sampler::from(made).properties.clear();
    return made;
}

Answer sampler_info(Sampler& sampler, cl_sampler_info what) {
    // clang-format off
    switch (what) {
        case CL_SAMPLER_REFERENCE_COUNT: return sampler.references();
        case CL_SAMPLER_CONTEXT: return sampler.context->handle();
        case CL_SAMPLER_NORMALIZED_COORDS: return sampler.normalized;
        case CL_SAMPLER_ADDRESSING_MODE: return sampler.addressing;
        case CL_SAMPLER_FILTER_MODE: return sampler.filter;
        case CL_SAMPLER_PROPERTIES: return sampler.properties;
        default: throw Failure{CL_INVALID_VALUE};
    }
    // clang-format on
}

}  // namespace

cl_uint Sampler::bits() const {
    return normalized | (addressing - CL_ADDRESS_NONE) << 1 |
           (filter == CL_FILTER_NEAREST ? 0x10U : 0x20U);
}

void add_sampler_calls(cl_icd_dispatch& table) {
    table.clCreateSampler = Entry<create_sampler>::create;
    table.clCreateSamplerWithProperties = Entry<create_sampler_with_properties>::create;
    table.clRetainSampler = Entry<Sampler::add_reference>::call;
    table.clReleaseSampler = Entry<Sampler::drop_reference>::call;
    table.clGetSamplerInfo = Entry<sampler_info>::query;
}

}  // namespace driver
