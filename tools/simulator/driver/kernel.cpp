#include <algorithm>
#include <cstring>

#include "simulator/driver/program.hpp"
#include "simulator/driver/service.hpp"

namespace driver {
namespace {

using std::size_t;

cl_kernel create_kernel(Program& program, const char* name) {
    require(!program.id.empty(), CL_INVALID_PROGRAM_EXECUTABLE);
    require(name != nullptr, CL_INVALID_VALUE);
    for (const Signature& signature : program.signatures) {
        if (signature.name == name) {
            return std::make_shared<Kernel>(program, signature)->hand_out();
        }
    }
    throw Failure{CL_INVALID_KERNEL_NAME};
}

void create_kernels(Program& program, cl_uint room, cl_kernel* kernels, cl_uint* count) {
    require(!program.id.empty(), CL_INVALID_PROGRAM_EXECUTABLE);
    require(kernels == nullptr || room >= program.signatures.size(), CL_INVALID_VALUE);
    for (size_t i = 0; kernels != nullptr && i < program.signatures.size(); ++i) {
        kernels[i] = std::make_shared<Kernel>(program, program.signatures[i])->hand_out();
    }
    tell(count, static_cast<cl_uint>(program.signatures.size()));
}

cl_kernel clone_kernel(Kernel& kernel) {
    const auto clone = std::make_shared<Kernel>(*kernel.program, kernel.signature);
    clone->arguments = kernel.arguments;
    return clone->hand_out();
}

template <class Handle>
Handle handle_at(const void* value) {
    Handle handle = nullptr;
    if (value != nullptr) {
        std::memcpy(&handle, value, sizeof(void*));
    }
    return handle;
}

Argument memory_argument(const Kernel& kernel, const Parameter& parameter, cl_mem handle) {
    Argument argument{R"({"kind":"buffer","buffer":null})"};
    if (handle != nullptr || parameter.kind == "image") {
        Memory& memory = Memory::from(handle);
        require(memory.type == parameter.memory_type && memory.context == kernel.program->context,
                CL_INVALID_MEM_OBJECT);
        const cl_mem_flags forbidding =
            (parameter.access == CL_KERNEL_ARG_ACCESS_READ_ONLY ? 0 : CL_MEM_READ_ONLY) |
            (parameter.access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY ? 0 : CL_MEM_WRITE_ONLY);
        require(!memory.image || !memory.has(forbidding), CL_INVALID_ARG_VALUE);
        argument.memory = memory.shared();
    }
    return argument;
}

Argument read_argument(const Kernel& kernel, const Parameter& parameter, size_t size,
                       const void* value) {
    if (parameter.kind == "local") {
        require(value == nullptr, CL_INVALID_ARG_VALUE);
        require(size > 0, CL_INVALID_ARG_SIZE);
        return {.json = R"({"kind":"local","size":)" + std::to_string(size) + '}',
                .local_bytes = std::min(size, largest_buffer)};
    }
    require(size == parameter.size, CL_INVALID_ARG_SIZE);
    require(value != nullptr || parameter.kind == "buffer", CL_INVALID_ARG_VALUE);
    if (parameter.kind == "value") {
        const auto* bytes = static_cast<const unsigned char*>(value);
        return {R"({"kind":"value","bytes":)" + json_list(std::vector(bytes, bytes + size)) + '}'};
    }
    if (parameter.kind == "sampler") {
        const cl_uint bits = Sampler::from(handle_at<cl_sampler>(value)).bits();
        return {R"({"kind":"sampler","bits":)" + std::to_string(bits) + '}'};
    }
    if (parameter.kind == "queue") {
        const Queue& queue =
            Queue::from(handle_at<cl_command_queue>(value), CL_INVALID_DEVICE_QUEUE);
        require(queue.has(CL_QUEUE_ON_DEVICE), CL_INVALID_DEVICE_QUEUE);
        return {.json = R"({"kind":"queue"})", .queue_bytes = queue.size};
    }
    return memory_argument(kernel, parameter, handle_at<cl_mem>(value));
}

void set_argument(Kernel& kernel, cl_uint index, size_t size, const void* value) {
    require(index < kernel.arguments.size(), CL_INVALID_ARG_INDEX);
    kernel.arguments[index] =
        read_argument(kernel, kernel.signature.parameters[index], size, value);
}

std::string attributes_of(const Signature& signature) {
    const std::string sizes = json_list(signature.required_group);
    return signature.required_group[0] == 0
               ? ""
               : "reqd_work_group_size(" + sizes.substr(1, sizes.size() - 2) + ")";
}

Answer kernel_info(Kernel& kernel, cl_kernel_info what) {
    // clang-format off
    switch (what) {
        case CL_KERNEL_FUNCTION_NAME: return kernel.signature.name;
        case CL_KERNEL_NUM_ARGS: return static_cast<cl_uint>(kernel.arguments.size());
        case CL_KERNEL_REFERENCE_COUNT: return kernel.references();
        case CL_KERNEL_CONTEXT: return kernel.program->context->handle();
        case CL_KERNEL_PROGRAM: return kernel.program->handle();
        case CL_KERNEL_ATTRIBUTES: return attributes_of(kernel.signature);
        default: throw Failure{CL_INVALID_VALUE};
    }
    // clang-format on
}

Answer argument_info(Kernel& kernel, cl_uint index, cl_kernel_arg_info what) {
    require(index < kernel.arguments.size(), CL_INVALID_ARG_INDEX);
    const Parameter& parameter = kernel.signature.parameters[index];
    // clang-format off
    switch (what) {
        case CL_KERNEL_ARG_NAME: return parameter.name;
        case CL_KERNEL_ARG_TYPE_NAME: return parameter.type;
        case CL_KERNEL_ARG_ADDRESS_QUALIFIER: return parameter.address;
        case CL_KERNEL_ARG_ACCESS_QUALIFIER: return parameter.access;
        case CL_KERNEL_ARG_TYPE_QUALIFIER: return parameter.qualifiers;
        default: throw Failure{CL_INVALID_VALUE};
    }
    // clang-format on
}

Answer group_info(Kernel& kernel, cl_device_id device, cl_kernel_work_group_info what) {
    require(device == nullptr || device == the_device(), CL_INVALID_DEVICE);
    // clang-format off
    switch (what) {
        case CL_KERNEL_WORK_GROUP_SIZE: return engine().largest_group;
        case CL_KERNEL_COMPILE_WORK_GROUP_SIZE: return kernel.signature.required_group;
        case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: return engine().sub_group_size;
        case CL_KERNEL_LOCAL_MEM_SIZE: return cl_ulong{kernel.local_bytes()};
        case CL_KERNEL_PRIVATE_MEM_SIZE: return cl_ulong{kernel.private_bytes};
        default: throw Failure{CL_INVALID_VALUE};
    }
    // clang-format on
}

Answer sub_group_info(cl_kernel_sub_group_info what, size_t input_size, const void* input,
                      size_t room) {
    const size_t lanes = engine().sub_group_size;
    const size_t most = engine().largest_group / lanes;
    if (what == CL_KERNEL_MAX_NUM_SUB_GROUPS || what == CL_KERNEL_COMPILE_NUM_SUB_GROUPS) {
        return what == CL_KERNEL_MAX_NUM_SUB_GROUPS ? most : 0;
    }
    Triple given{1, 1, 1};
    require(input != nullptr && input_size > 0 && input_size <= sizeof given &&
                input_size % sizeof(size_t) == 0,
            CL_INVALID_VALUE);
    std::memcpy(given.data(), input, input_size);
    const size_t items = given[0] * given[1] * given[2];
    const Triple group = items <= most ? Triple{items * lanes, 1, 1} : Triple{};
    // clang-format off
    switch (what) {
        case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE: return lanes;
        case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE: return (items + lanes - 1) / lanes;
        case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT:
            return {group.data(), std::clamp(room, sizeof(size_t), sizeof group)};
        default: throw Failure{CL_INVALID_VALUE};
    }
    // clang-format on
}

void query_sub_groups(Kernel& /*kernel*/, cl_device_id device, cl_kernel_sub_group_info what,
                      size_t input_size, const void* input, size_t room, void* value,
                      size_t* size) {
    require(device == nullptr || device == the_device(), CL_INVALID_DEVICE);
    sub_group_info(what, input_size, input, room).give(room, value, size);
}

}  // namespace

Kernel::Kernel(Program& owner, const Signature& given)
    : program{owner.shared()}, signature{given}, arguments(given.parameters.size()) {
    Reply reply = ask({"gpu-memory", program->id, signature.name});
    own_local_bytes = reply.number();
    private_bytes = reply.number();
    ++program->kernels;
}

Kernel::~Kernel() {
    --program->kernels;
}

size_t Kernel::local_bytes() const {
    size_t sum = own_local_bytes;
    for (const Argument& argument : arguments) {
        sum += argument.local_bytes;
    }
    return sum;
}

void add_kernel_calls(cl_icd_dispatch& table) {
    table.clCreateKernel = Entry<create_kernel>::create;
    table.clCreateKernelsInProgram = Entry<create_kernels>::call;
    table.clCloneKernel = Entry<clone_kernel>::create;
    table.clRetainKernel = Entry<Kernel::add_reference>::call;
    table.clReleaseKernel = Entry<Kernel::drop_reference>::call;
    table.clSetKernelArg = Entry<set_argument>::call;
    table.clGetKernelInfo = Entry<kernel_info>::query;
    table.clGetKernelArgInfo = Entry<argument_info>::query;
    table.clGetKernelWorkGroupInfo = Entry<group_info>::query;
    table.clGetKernelSubGroupInfo = Entry<query_sub_groups>::call;
    table.clGetKernelSubGroupInfoKHR = Entry<query_sub_groups>::call;
}

}  // namespace driver
