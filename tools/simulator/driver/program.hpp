// Programs and kernels. The service compiles them, and describes each kernel.
#pragma once

#include "simulator/driver/memory.hpp"

namespace driver {

struct Parameter {
    /// As in engine/launch.ts: "value", "buffer", "local", "image", "sampler" or "queue".
    std::string kind;
    std::size_t size;
    std::string name;
    std::string type;
    cl_mem_object_type memory_type;
    cl_kernel_arg_address_qualifier address;
    cl_kernel_arg_access_qualifier access;
    cl_kernel_arg_type_qualifier qualifiers;
};

struct Signature {
    std::string name;
    Triple required_group;  ///< Zeros if there is none.
    bool allows_partial_groups;
    std::vector<Parameter> parameters;
};

struct Program : Handled<Program, cl_program, CL_INVALID_PROGRAM> {
    ~Program() override;

    std::shared_ptr<Context> context;
    std::optional<std::string> source;
    std::string options;
    std::string log;
    cl_build_status status = CL_BUILD_NONE;
    std::string binary;
    cl_program_binary_type binary_type = CL_PROGRAM_BINARY_TYPE_NONE;

    // These are set once the service has loaded it, so that its kernels can run.
    std::string id;
    std::size_t global_bytes = 0;
    std::vector<Signature> signatures;
    std::size_t kernels = 0;  ///< The Kernel objects that exist.
};

struct Argument {
    std::string json;  ///< Empty until it is set. For a buffer or an image, that of a null pointer.
    std::optional<std::weak_ptr<Memory>> memory;  ///< A kernel does not keep it alive.
    std::size_t local_bytes = 0;
    std::size_t queue_bytes = 0;
};

struct Kernel : Handled<Kernel, cl_kernel, CL_INVALID_KERNEL> {
    Kernel(Program& owner, const Signature& given);
    ~Kernel() override;

    std::shared_ptr<Program> program;
    const Signature& signature;
    std::vector<Argument> arguments;
    std::size_t own_local_bytes;
    std::size_t private_bytes;

    /// With its arguments.
    std::size_t local_bytes() const;
};

/// `[1,2,3]`.
template <class List>
std::string json_list(const List& numbers) {
    std::string text;
    for (const std::size_t number : numbers) {
        text += (text.empty() ? "" : ",") + std::to_string(number);
    }
    return '[' + text + ']';
}

}  // namespace driver
