#include "simulator/driver/device.hpp"
#include "simulator/driver/service.hpp"

namespace driver {
namespace {

using Notify = void(CL_CALLBACK*)(const char*, const void*, std::size_t, void*);

cl_context new_context(const cl_context_properties* properties, Notify notify, const void* data) {
    require(notify != nullptr || data == nullptr, CL_INVALID_VALUE);
    const auto context = std::make_shared<Context>();
    const auto& list = context->properties = property_list(properties);
    for (std::size_t i = 0; i + 1 < list.size(); i += 2) {
        if (list[i] == CL_CONTEXT_PLATFORM) {
            require(list[i + 1] == reinterpret_cast<cl_context_properties>(the_platform()),
                    CL_INVALID_PLATFORM);
        } else if (list[i] >= CL_GL_CONTEXT_KHR && list[i] <= CL_CGL_SHAREGROUP_KHR) {
            lack("objects shared with OpenGL", CL_INVALID_OPERATION);
        } else {
            require(list[i] == CL_CONTEXT_INTEROP_USER_SYNC, CL_INVALID_PROPERTY);
        }
    }
    return context->hand_out();
}

cl_context create_context(const cl_context_properties* properties, cl_uint count,
                          const cl_device_id* devices, Notify notify, void* data) {
    require(count > 0, CL_INVALID_VALUE);
    check_devices(count, devices);
    return new_context(properties, notify, data);
}

cl_context create_context_from_type(const cl_context_properties* properties, cl_device_type type,
                                    Notify notify, void* data) {
    check_device_type(type);
    return new_context(properties, notify, data);
}

Answer context_info(Context& context, cl_context_info what) {
    // clang-format off
    switch (what) {
        case CL_CONTEXT_REFERENCE_COUNT: return context.references();
        case CL_CONTEXT_NUM_DEVICES: return cl_uint{1};
        case CL_CONTEXT_DEVICES: return the_device();
        case CL_CONTEXT_PROPERTIES: return context.properties;
        default: throw Failure{CL_INVALID_VALUE};
    }
    // clang-format on
}

void watch_context(Context& context, void(CL_CALLBACK* notify)(cl_context, void*), void* data) {
    require(notify != nullptr, CL_INVALID_VALUE);
    context.destructor_callbacks.emplace_back(
        [=, handle = context.handle()] { notify(handle, data); });
}

}  // namespace

void add_context_calls(cl_icd_dispatch& table) {
    table.clCreateContext = Entry<create_context>::create;
    table.clCreateContextFromType = Entry<create_context_from_type>::create;
    table.clRetainContext = Entry<Context::add_reference>::call;
    table.clReleaseContext = Entry<Context::drop_reference>::call;
    table.clGetContextInfo = Entry<context_info>::query;
    table.clSetContextDestructorCallback = Entry<watch_context>::call;
}

}  // namespace driver
