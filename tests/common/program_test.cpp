#include <steps/build_log.hpp>
#include <steps/device.hpp>
#include <steps/error.hpp>
#include <steps/program.hpp>

#include "internal/hidden_inputs.hpp"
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

TEST_CASE("a place in an included file keeps that file's name") {
    const KernelFile file{"main.cl",
                          "#include \"lib/a.cl\"\n#include <b.inc>\nchar one[] = \"1\";"};
    const auto located = [&](const char* log) { return locate_in_files(log, {file}); };
    CHECK(located("error: /mine/lib/a.cl:2:9: no") == "error: /mine/lib/a.cl:2:9: no\n");
    CHECK(located("C:\\mine\\b.inc:2:9: error: no") == "C:\\mine\\b.inc:2:9: error: no\n");
    CHECK(located("1:3:1: error: no") == "main.cl:3:1: error: no\n");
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

TEST_CASE("every way to read another file or the clock counts as a hidden input") {
    for (const std::string text :
         {"#include <a.h>", "# /**/ include NAME", "%:include\"a.h\"", "#inc\\\nlude \"a.h\"",
          "#inc\\ \r\nlude \"a.h\"", "#inc?\?/\nlude \"a.h\"", "#include_next <a.h>",
          "#import \"a.h\"", "#embed \"a.bin\"", "#if __has_include(\"a.h\")", "f(__TIME__);"}) {
        CHECK_MESSAGE(may_have_hidden_inputs(text, ""), text);
    }
    for (const std::string options :
         {"-include a.h", "-includea.h", "-imacros a.h", "-w @more", "-D WHEN=__DATE__"}) {
        CHECK_MESSAGE(may_have_hidden_inputs("", options), options);
    }
    CHECK_FALSE(may_have_hidden_inputs("int included, embedding;", "-D A=1"));
}

TEST_CASE("a driver never gets the same text twice if it includes a file, and otherwise does") {
    const ScratchDir folder;
    write_file(folder.path() / "one.h", std::string{helper.source});
    const std::string directive = "#include \"" + folder.text("one.h") + "\"";
    const cl::Context context{choose_device()};
    const auto text_with = [&](const KernelFile& first) {
        return build_program(context, {first, good}).getInfo<CL_PROGRAM_SOURCE>();
    };
    CHECK(text_with({"first.cl", directive}) != text_with({"first.cl", directive}));
    CHECK(text_with(helper) == text_with(helper));
}

TEST_CASE("none of our kernels is kept out of a driver's cache") {
    for (const auto& file :
         std::filesystem::recursive_directory_iterator{source_dir() / "kernels"}) {
        if (file.path().extension() == ".cl") {
            CHECK_MESSAGE(!may_have_hidden_inputs(read_file(file), ""), file.path().string());
        }
    }
}

TEST_CASE("files on disk replace the embedded ones even with a byte order mark and CRLF") {
    const ScratchDir folder;
    write_file(folder.path() / "helper.cl", "int one(void) {\r\n return 1;\r\n}");
    write_file(folder.path() / "main.cl", "\xEF\xBB\xBF" + std::string{good.source});
    const cl::Program program =
        build_program(cl::Context{choose_device()}, {helper, bad}, folder.path());
    CHECK(program.getInfo<CL_PROGRAM_KERNEL_NAMES>() == "k");
}
