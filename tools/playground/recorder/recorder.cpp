// An OpenCL layer that writes down each launch that a program makes, for builder/recorder.ts.
//
//   RECORDER_DIR=FOLDER   launch N goes into FOLDER/N: its source, its options, launch.json, and
//                         the files I.before and I.after for buffer I
//   RECORDER_GROUP=N      the largest group that the device claims to take
//   RECORDER_UNRUN=NAME   that kernel is written down, but not run, since it is unsafe
//
// A launch with an image, or of a program from a binary, is only run. The program must call OpenCL
// from one thread.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "small_device.hpp"
#include "support/layer.hpp"

namespace {

using layer::real;

/// One call of clSetKernelArg. `bytes` is empty if it gave only a size.
struct Setting {
    std::size_t size = 0;
    std::string bytes;
};

// A handle may be used again, but then its options or arguments are set again before a launch.
std::map<cl_program, std::string> options_of;
std::map<cl_kernel, std::map<cl_uint, Setting>> settings_of;
std::size_t launches = 0;

std::string variable(const char* name, const char* otherwise) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : otherwise;
}

/// No exception may pass through the loader, and half a recording is of no use.
void require(bool holds, const char* step) {
    if (!holds) {
        std::fprintf(stderr, "error: the recorder could not %s\n", step);
        std::_Exit(3);
    }
}

template <class T, class Query, class... Question>
T ask(Query query, Question... question) {
    T value[1]{};
    require(query(question..., sizeof value, static_cast<void*>(value), nullptr) == CL_SUCCESS,
            "query the driver");
    return value[0];
}

template <class Query, class... Question>
std::string ask_text(Query query, Question... question) {
    std::size_t size = 0;
    require(query(question..., 0, nullptr, &size) == CL_SUCCESS, "query the driver");
    std::string text(size, '\0');
    require(query(question..., size, text.data(), nullptr) == CL_SUCCESS, "query the driver");
    return text.substr(0, text.find('\0'));
}

void save(const std::filesystem::path& file, const std::string& bytes) {
    std::error_code shows_below;
    std::filesystem::create_directories(file.parent_path(), shows_below);
    require((std::ofstream{file, std::ios::binary} << bytes << std::flush).good(), "write a file");
}

void save_buffers(const std::filesystem::path& folder, const char* ending, cl_command_queue queue,
                  const std::vector<cl_mem>& buffers) {
    require(real.clFinish(queue) == CL_SUCCESS, "wait for the queue");
    for (std::size_t i = 0; i < buffers.size(); ++i) {
        std::string bytes(ask<std::size_t>(real.clGetMemObjectInfo, buffers[i], CL_MEM_SIZE), '\0');
        require(real.clEnqueueReadBuffer(queue, buffers[i], CL_TRUE, 0, bytes.size(), bytes.data(),
                                         0, nullptr, nullptr) == CL_SUCCESS,
                "read a buffer");
        save(folder / (std::to_string(i) + ending), bytes);
    }
}

template <class Number>
std::string json_list(const Number* numbers, std::size_t count) {
    if (numbers == nullptr) {
        return "null";
    }
    std::string list = "[";
    for (std::size_t i = 0; i < count; ++i) {
        list.append(i == 0 ? "" : ",").append(std::to_string(numbers[i]));
    }
    return list + ']';
}

/// Adds the argument's buffer to `buffers`, unless it is there already.
std::string json_argument(cl_kernel kernel, cl_uint index, std::vector<cl_mem>& buffers) {
    const Setting& setting = settings_of[kernel][index];
    const auto space = ask<cl_kernel_arg_address_qualifier>(real.clGetKernelArgInfo, kernel, index,
                                                            CL_KERNEL_ARG_ADDRESS_QUALIFIER);
    if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) {
        return R"({"kind":"local","size":)" + std::to_string(setting.size) + '}';
    }
    if (space == CL_KERNEL_ARG_ADDRESS_PRIVATE) {
        const auto* bytes = reinterpret_cast<const cl_uchar*>(setting.bytes.data());
        return R"({"kind":"value","bytes":)" + json_list(bytes, setting.bytes.size()) + '}';
    }
    cl_mem buffer = nullptr;
    setting.bytes.copy(reinterpret_cast<char*>(&buffer), sizeof(cl_mem));
    if (buffer == nullptr) {
        return R"({"kind":"buffer","buffer":null})";
    }
    const auto place = std::find(buffers.begin(), buffers.end(), buffer) - buffers.begin();
    if (static_cast<std::size_t>(place) == buffers.size()) {
        buffers.push_back(buffer);
    }
    return R"({"kind":"buffer","buffer":)" + std::to_string(place) + '}';
}

bool is_image(cl_mem memory) {
    return ask<cl_mem_object_type>(real.clGetMemObjectInfo, memory, CL_MEM_TYPE) !=
           CL_MEM_OBJECT_BUFFER;
}

cl_int launch(cl_command_queue queue, cl_kernel kernel, cl_uint sides, const std::size_t* offset,
              const std::size_t* range, const std::size_t* group, cl_uint waits,
              const cl_event* wait_for, cl_event* done) {
    const auto run = [&] {
        return real.clEnqueueNDRangeKernel(queue, kernel, sides, offset, range, group, waits,
                                           wait_for, done);
    };
    const auto program = ask<cl_program>(real.clGetKernelInfo, kernel, CL_KERNEL_PROGRAM);
    const std::string source = ask_text(real.clGetProgramInfo, program, CL_PROGRAM_SOURCE);
    if (source.empty()) {
        return run();
    }
    std::vector<cl_mem> buffers;
    std::string arguments;
    for (cl_uint i = 0; i < ask<cl_uint>(real.clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS); ++i) {
        arguments.append(i == 0 ? "" : ",").append(json_argument(kernel, i, buffers));
    }
    if (std::any_of(buffers.begin(), buffers.end(), is_image)) {
        return run();
    }

    const std::string name = ask_text(real.clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME);
    const auto folder =
        std::filesystem::path{variable("RECORDER_DIR", ".")} / std::to_string(launches++);
    save(folder / "source", source);
    save(folder / "options", options_of[program]);
    save(folder / "launch.json",
         R"({"kernel":")" + name + R"(","global":)" + json_list(range, sides) + R"(,"group":)" +
             json_list(group, sides) + R"(,"offset":)" + json_list(offset, sides) +
             R"(,"buffers":)" + std::to_string(buffers.size()) + R"(,"arguments":[)" + arguments +
             "]}");
    require(waits == 0 || real.clWaitForEvents(waits, wait_for) == CL_SUCCESS, "wait for an event");
    save_buffers(folder, ".before", queue, buffers);
    const cl_int status = name == variable("RECORDER_UNRUN", "")
                              ? real.clEnqueueMarkerWithWaitList(queue, 0, nullptr, done)
                              : run();
    require(status == CL_SUCCESS, "launch a kernel");
    save_buffers(folder, ".after", queue, buffers);
    return CL_SUCCESS;
}

cl_int build(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
             void(CL_CALLBACK* notify)(cl_program, void*), void* data) {
    options_of[program] = options != nullptr ? options : "";
    const std::string with_names = options_of[program] + " -cl-kernel-arg-info";
    return real.clBuildProgram(program, count, devices, with_names.c_str(), notify, data);
}

cl_int set_argument(cl_kernel kernel, cl_uint index, std::size_t size, const void* value) {
    const cl_int status = real.clSetKernelArg(kernel, index, size, value);
    if (status == CL_SUCCESS) {
        settings_of[kernel][index] = {
            size, value != nullptr ? std::string{static_cast<const char*>(value), size} : ""};
    }
    return status;
}

/// A new buffer starts as poison. Else whatever its memory held would end up in the book.
cl_mem create_buffer(cl_context context, cl_mem_flags flags, std::size_t size, void* host,
                     cl_int* status) {
    if (host != nullptr) {
        return real.clCreateBuffer(context, flags, size, host, status);
    }
    std::vector<cl_uchar> poison(size, 0xCD);
    return real.clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, size, poison.data(), status);
}

}  // namespace

void layer::install() {
    claim_small_device(std::strtoul(variable("RECORDER_GROUP", "256").c_str(), nullptr, 10));
    own.clBuildProgram = build;
    own.clCreateBuffer = create_buffer;
    own.clSetKernelArg = set_argument;
    own.clEnqueueNDRangeKernel = launch;
}
