#include <steps/build_log.hpp>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/program.hpp>

#include "internal/kernel_cache.hpp"
#include "support/features.hpp"
#include "support/test.hpp"

using namespace steps;
using namespace steps::test;

namespace {

constexpr KernelFile helper{"helper.cl", "int one(void) {\n    return 1;\n}\n"};
constexpr KernelFile good{"main.cl", "__kernel void k(__global int* out) { *out = one(); }"};
constexpr KernelFile bad{"main.cl", "__kernel void k(__global int* out) {\n *out = oops;\n}"};

}  // namespace

TEST_CASE("each driver's name for the source is replaced by the file's") {
    const auto located = [](const char* log) { return locate_in_files(log, {helper, bad}); };
    CHECK(located("error: /my cache/tempfile_x.cl:6:9: no") == "error: main.cl:2:9: no\n");
    CHECK(located("1:6:9: error: no") == "main.cl:2:9: error: no\n");
    CHECK(located("<kernel>:2:5: error: no") == "helper.cl:2:5: error: no\n");
    CHECK(located("input.cl:5:1: warning: no") == "main.cl:1:1: warning: no\n");
    CHECK(located("C:\\Temp\\OCL1.cl:6:9: error: no") == "main.cl:2:9: error: no\n");
    CHECK(located("./opencl-c.h:6:9: note: here") == "./opencl-c.h:6:9: note: here\n");
}

TEST_CASE("a mistake in the second of two files is placed in that file") {
    std::string message;
    try {
        build_program(cl::Context{choose_device()}, {helper, bad});
    } catch (const EnvironmentError& error) {
        message = error.what();
    }
    CHECK_MESSAGE(contains(message, "main.cl:2:9"), message);
}

TEST_CASE("PoCL's cache is blamed for a failed build only if the log gives no reason") {
    NEEDS_POCL();
    const cl::Device device = choose_device();
    CHECK_THROWS_AS(require_compiler(device, "Device cpu failed to build the program\n"),
                    EnvironmentError);
    CHECK_NOTHROW(require_compiler(device, "Build option -cl-std specified OpenCL C version 2.0"));
}

TEST_CASE("files on disk replace the embedded ones even with a byte order mark and CRLF") {
    const ScratchDir folder;
    write_file(folder.path() / "helper.cl", "int one(void) {\r\n return 1;\r\n}");
    write_file(folder.path() / "main.cl", "\xEF\xBB\xBF" + std::string{good.source});
    const cl::Program program =
        build_program(cl::Context{choose_device()}, {helper, bad}, folder.path());
    CHECK(program.getInfo<CL_PROGRAM_KERNEL_NAMES>() == "k");
}
