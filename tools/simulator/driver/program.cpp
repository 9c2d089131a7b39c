#include "simulator/driver/program.hpp"

#include <climits>
#include <cstring>
#include <utility>

#include <unistd.h>

#include "simulator/driver/service.hpp"

namespace driver {
namespace {

using Built = void(CL_CALLBACK*)(cl_program, void*);
using Request = std::vector<std::string_view>;

std::shared_ptr<Program> new_program(Context& context) {
    auto program = std::make_shared<Program>();
    program->context = context.shared();
    return program;
}

cl_program create_with_source(Context& context, cl_uint count, const char** texts,
                              const std::size_t* lengths) {
    require(count > 0 && texts != nullptr, CL_INVALID_VALUE);
    const auto program = new_program(context);
    std::string& source = program->source.emplace();
    for (cl_uint i = 0; i < count; ++i) {
        require(texts[i] != nullptr, CL_INVALID_VALUE);
        // Many programs count the 0 at the end in the length.
        const bool has_length = lengths != nullptr && lengths[i] > 0;
        source.append(texts[i], has_length ? strnlen(texts[i], lengths[i]) : std::strlen(texts[i]));
    }
    return program->hand_out();
}

cl_program create_with_binary(Context& context, cl_uint count, const cl_device_id* devices,
                              const std::size_t* lengths, const unsigned char** binaries,
                              cl_int* status) {
    require(count > 0 && lengths != nullptr && binaries != nullptr, CL_INVALID_VALUE);
    check_devices(count, devices);
    const auto program = new_program(context);
    for (cl_uint i = 0; i < count; ++i) {
        cl_int* own_status = status == nullptr ? nullptr : status + i;
        tell(own_status, CL_INVALID_VALUE);
        require(lengths[i] > 0 && binaries[i] != nullptr, CL_INVALID_VALUE);
        tell(own_status, CL_INVALID_BINARY);
        program->binary.assign(reinterpret_cast<const char*>(binaries[i]), lengths[i]);
        program->binary_type = ask({"gpu-binary-type", program->binary}, CL_INVALID_BINARY).code();
        tell(own_status, CL_SUCCESS);
    }
    return program->hand_out();
}

void unload(Program& program) {
    program.signatures.clear();
    if (!program.id.empty()) {
        ask({"gpu-unload", std::exchange(program.id, "")});
    }
}

void load(Program& program) {
    Reply reply = ask({"gpu-load", program.binary});
    program.id = reply.text();
    program.global_bytes = reply.number();
    while (reply.has_more()) {
        Signature kernel{
            reply.text(), {reply.number(), reply.number(), reply.number()}, reply.number() != 0};
        for (std::size_t left = reply.number(); left > 0; --left) {
            kernel.parameters.push_back({reply.text(), reply.number(), reply.text(), reply.text(),
                                         reply.code(), reply.code(), reply.code(), reply.code()});
        }
        program.signatures.push_back(std::move(kernel));
    }
}

/// What building, compiling and linking share.
struct Step {
    cl_program_binary_type makes;
    const char* options;
    Built notify;
    void* data;
    cl_int bad_options;
    cl_int failure;

    /// `verb` takes the type, the options and then `inputs`.
    void take(Program& program, std::string_view verb, const Request& inputs) const {
        require(notify != nullptr || data == nullptr, CL_INVALID_VALUE);
        require(program.kernels == 0, CL_INVALID_OPERATION);
        if (notify != nullptr) {
            after_call([*this, handle = program.handle()] { notify(handle, data); });
        }
        unload(program);
        program.options = options == nullptr ? "" : options;
        program.status = CL_BUILD_ERROR;
        const std::string type = std::to_string(makes);
        Request request{verb, type, program.options};
        request.insert(request.end(), inputs.begin(), inputs.end());
        Reply reply = ask(request);
        const std::string outcome = reply.text();
        program.log = reply.text();
        if (outcome != "made") {
            throw Failure{outcome == "bad-options" ? bad_options : failure, program.handle()};
        }
        program.binary = reply.text();
        program.binary_type = makes;
        if (makes == CL_PROGRAM_BINARY_TYPE_EXECUTABLE) {
            load(program);
        }
        program.status = CL_BUILD_SUCCESS;
    }
};

/// Where `#include` and `-I` start from.
std::string current_folder() {
    char path[PATH_MAX];
    return getcwd(path, sizeof path) == nullptr ? "/" : path;
}

const std::string& source_of(const Program& program) {
    if (!program.source) {
        throw Failure{CL_INVALID_OPERATION};
    }
    return *program.source;
}

void build(Program& program, cl_uint count, const cl_device_id* devices, const char* options,
           Built notify, void* data) {
    check_devices(count, devices);
    const Step step{
        CL_PROGRAM_BINARY_TYPE_EXECUTABLE, options, notify, data, CL_INVALID_BUILD_OPTIONS,
        CL_BUILD_PROGRAM_FAILURE};
    if (program.source) {
        step.take(program, "gpu-compile", {*program.source, current_folder()});
    } else {
        step.take(program, "gpu-link", {program.binary});
    }
}

void compile(Program& program, cl_uint count, const cl_device_id* devices, const char* options,
             cl_uint header_count, const cl_program* headers, const char** names, Built notify,
             void* data) {
    check_devices(count, devices);
    require(header_count == 0 || (headers != nullptr && names != nullptr), CL_INVALID_VALUE);
    const std::string folder = current_folder();
    Request inputs{source_of(program), folder};
    for (cl_uint i = 0; i < header_count; ++i) {
        require(names[i] != nullptr, CL_INVALID_VALUE);
        inputs.insert(inputs.end(), {names[i], source_of(Program::from(headers[i]))});
    }
    const Step step{CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
                    options,
                    notify,
                    data,
                    CL_INVALID_COMPILER_OPTIONS,
                    CL_COMPILE_PROGRAM_FAILURE};
    step.take(program, "gpu-compile", inputs);
}

cl_program link_programs(Context& context, cl_uint count, const cl_device_id* devices,
                         const char* options, cl_uint input_count, const cl_program* programs,
                         Built notify, void* data) {
    check_devices(count, devices);
    require(input_count > 0 && programs != nullptr && (notify != nullptr || data == nullptr),
            CL_INVALID_VALUE);
    Request inputs;
    for (cl_uint i = 0; i < input_count; ++i) {
        const Program& input = Program::from(programs[i]);
        require(input.binary_type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT ||
                    input.binary_type == CL_PROGRAM_BINARY_TYPE_LIBRARY,
                CL_INVALID_OPERATION);
        inputs.emplace_back(input.binary);
    }
    const bool is_library =
        options != nullptr && std::strstr(options, "-create-library") != nullptr;
    const cl_program_binary_type type =
        is_library ? CL_PROGRAM_BINARY_TYPE_LIBRARY : CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
    // The program is handed out even if the link fails, since it holds the log.
    const auto program = new_program(context);
    program->retain();
    const Step step{
        type, options, notify, data, CL_INVALID_LINKER_OPTIONS, CL_LINK_PROGRAM_FAILURE};
    step.take(*program, "gpu-link", inputs);
    return program->handle();
}

std::string kernel_names(const Program& program) {
    std::string names;
    for (const Signature& kernel : program.signatures) {
        names += (names.empty() ? "" : ";") + kernel.name;
    }
    return names;
}

Answer program_info(const Program& program, cl_program_info what) {
    require(
        !program.id.empty() || (what != CL_PROGRAM_NUM_KERNELS && what != CL_PROGRAM_KERNEL_NAMES),
        CL_INVALID_PROGRAM_EXECUTABLE);
    // clang-format off
    switch (what) {
        case CL_PROGRAM_REFERENCE_COUNT: return program.references();
        case CL_PROGRAM_CONTEXT: return program.context->handle();
        case CL_PROGRAM_NUM_DEVICES: return cl_uint{1};
        case CL_PROGRAM_DEVICES: return the_device();
        case CL_PROGRAM_SOURCE: return program.source.value_or("");
        case CL_PROGRAM_IL: return std::vector<char>{};
        case CL_PROGRAM_BINARY_SIZES: return program.binary.size();
        case CL_PROGRAM_NUM_KERNELS: return program.signatures.size();
        case CL_PROGRAM_KERNEL_NAMES: return kernel_names(program);
        case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
        case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT: return cl_bool{CL_FALSE};
        default: throw Failure{CL_INVALID_VALUE};
    }
    // clang-format on
}

void query_program(Program& program, cl_program_info what, std::size_t room, void* value,
                   std::size_t* size) {
    if (what != CL_PROGRAM_BINARIES) {
        program_info(program, what).give(room, value, size);
        return;
    }
    // This query alone takes a list of places to write to.
    require(value == nullptr || room >= sizeof(char*), CL_INVALID_VALUE);
    if (char* target = value == nullptr ? nullptr : *static_cast<char**>(value)) {
        program.binary.copy(target, program.binary.size());
    }
    tell(size, sizeof(char*));
}

Answer build_info(Program& program, Device& /*device*/, cl_program_build_info what) {
    // clang-format off
    switch (what) {
        case CL_PROGRAM_BUILD_STATUS: return program.status;
        case CL_PROGRAM_BUILD_OPTIONS: return program.options;
        case CL_PROGRAM_BUILD_LOG: return program.log;
        case CL_PROGRAM_BINARY_TYPE: return program.binary_type;
        case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE: return program.global_bytes;
        default: throw Failure{CL_INVALID_VALUE};
    }
    // clang-format on
}

}  // namespace

Program::~Program() {
    unload(*this);
}

void add_program_calls(cl_icd_dispatch& table) {
    table.clCreateProgramWithSource = Entry<create_with_source>::create;
    table.clCreateProgramWithBinary = Entry<create_with_binary>::create;
    table.clRetainProgram = Entry<Program::add_reference>::call;
    table.clReleaseProgram = Entry<Program::drop_reference>::call;
    table.clBuildProgram = Entry<build>::call;
    table.clCompileProgram = Entry<compile>::call;
    table.clLinkProgram = Entry<link_programs>::create;
    table.clGetProgramInfo = Entry<query_program>::call;
    table.clGetProgramBuildInfo = Entry<build_info>::query;
}

}  // namespace driver
