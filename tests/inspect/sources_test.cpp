// Which files and lines the report names, and the ways in which a program can be built.
#include "inspect/inspector.hpp"

namespace {

using namespace steps::test;

const std::string helper = "// A helper.\nint get(global int* p, int i) {\n    return p[i];\n}\n";
const std::string caller = kernel_with("out[i] = get(in, i);");

TEST_CASE("a program joined from files names each file's own lines") {
    NEEDS_INSPECTOR();
    const std::string expected =
        "kernel,file,line,access,requests,lanes,cost,ideal\n"
        "k,lib/get.cl,3,global-load,1,32,4,4\n"
        "k,main.cl,3,global-store,1,32,4,4\n";
    const ScratchDir folder;
    std::filesystem::create_directory(folder.path() / "lib");
    write_file(folder.path() / "lib/get.cl", helper);
    write_file(folder.path() / "main.cl", caller);
    CHECK(inspect_files(folder, "lib/get.cl+main.cl").csv == expected);
}

TEST_CASE("included files are found from the current folder and by -I and keep their lines") {
    NEEDS_INSPECTOR();
    const ScratchDir folder;
    std::filesystem::create_directory(folder.path() / "lib");
    write_file(folder.path() / "lib/get.h", helper);
    write_file(folder.path() / "all.h", "#include <get.h>\n");
    write_file(folder.path() / "main.cl",
               "#include \"all.h\"\n" + kernel_with("out[i] = get(in, i - 1);"));
    const Inspection run = inspect_files(folder, "main.cl", {.probe_options = {"--build=-I lib"}});
    check_fails(run, "lib/get.h:3: return p[i];");
    CHECK_MESSAGE(contains(run.csv, "k,lib/get.h,3,global-load,"), run.csv);
    CHECK_MESSAGE(contains(run.csv, "k,main.cl,4,global-store,"), run.csv);
}

TEST_CASE("a program is built as OpenCL C 1.1 if it asks") {
    NEEDS_INSPECTOR();
    const std::string body = "#if __OPENCL_C_VERSION__ == 110\nout[i] = i;\n#endif";
    const Launch launch{.probe_options = {"--build=-cl-std=CL1.1"}};
    check_passes(inspect_source(kernel_with(body), launch), "k.cl:4  global-store");
}

TEST_CASE("a line is still quoted when the program comes from a cached binary") {
    NEEDS_INSPECTOR();
    const ScratchDir folder;
    write_file(folder.path() / "k.cl", kernel_with("in[i] = in[i + 1] + 7;"));
    const Launch cached{.probe_options = {"--cache=binary"}};
    check_fails(inspect_files(folder, "k.cl", cached), "k.cl:3: in[i] = in[i + 1] + 7;");
    std::filesystem::remove(folder.path() / "k.cl");
    check_fails(inspect_files(folder, "k.cl", cached), "<source>:3: in[i] = in[i + 1] + 7;");
}

TEST_CASE("a kernel in a string is found in the host's file") {
    NEEDS_INSPECTOR();
    const ScratchDir folder;
    const std::string source = kernel_with("out[i] = i;");
    write_file(folder.path() / "text", source);
    write_file(folder.path() / "empty", "");
    write_file(folder.path() / "host.cpp", "// Mine.\nauto source = R\"(\n" + source + ")\";\n");
    CHECK(contains(inspect_files(folder, "text+empty").csv, "k,host.cpp,5,"));
}

}  // namespace
