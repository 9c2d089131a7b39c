// What the text report leads with, and which files and lines it names.
#include "inspect/inspector.hpp"

namespace {

using namespace steps::test;

bool finds(const std::string& body, const std::string& words, const Launch& launch = {}) {
    const Inspection inspection = inspect_source(kernel_with(body), launch);
    check_passes(inspection);
    return inspection.says(words);
}

TEST_CASE("the report leads with the costliest line and its cause and cure") {
    NEEDS_INSPECTOR();
    const Inspection strided = inspect_source(kernel_with("int x = in[4 * i];\nout[64 * i] = x;"));
    INFO(strided.transcript());
    CHECK(
        strided.says("1. In k k.cl:4: out[64 * i] = x; A warp's write to `out` takes 32 sectors "
                     "where 4 would do: neighbouring lanes are 256 bytes apart. Let "));
    CHECK(strided.says("2. In k k.cl:3: int x = in[4 * i]; A warp's read of `in` takes 16"));
    CHECK(strided.out.find("1. In k") < strided.out.find("Kernel k"));
}

TEST_CASE("lines with the same cause are explained once and all are in the totals") {
    NEEDS_INSPECTOR();
    const Inspection pairs = inspect_source(kernel_with("out[2 * i] = 1;\nout[2 * i + 1] = 2;"));
    CHECK(pairs.says("Likewise at k.cl:4. Kernel k"));
    CHECK(pairs.says("In all: 16 sectors (ideal 8)."));
}

TEST_CASE("each kind of waste has its sentence") {
    NEEDS_INSPECTOR();
    CHECK(finds("local int t[1024]; t[32 * i] = i;", "takes 32 passes where 1 would do"));
    CHECK(finds("atomic_inc(in);", "32 lanes of a warp update the same address"));
    CHECK(finds("if (i % 8 == 0) out[i / 8] = i * i * i * i + 1;", "This branch splits warps"));
    CHECK(finds("out[0] = 1;", "Work-items repeat each other's writes: 31 of these 32"));
    CHECK(finds("out[i] = 1;", "A group of 4 work-items takes up 32 lanes", {"64", "4"}));
    CHECK(finds("if (i == 0) for (int j = 0; j < 999; ++j) out[j] = j;",
                "A few work-items do most of the work"));
}

TEST_CASE("a sound kernel with a bounds check gets no advice") {
    NEEDS_INSPECTOR();
    CHECK(finds("if (i < 250) out[i] = in[i + 1];", "No line wastes much", {"256", "64"}));
}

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

    std::string as_on_windows = "\xEF\xBB\xBF";
    for (const char letter : helper) {
        as_on_windows += letter == '\n' ? "\r\n" : std::string{letter};
    }
    write_file(folder.path() / "lib/get.cl", as_on_windows);
    CHECK(inspect_files(folder, "lib/get.cl+main.cl").csv == expected);
}

TEST_CASE("an included file and a line directive keep their names and lines") {
    NEEDS_INSPECTOR();
    const ScratchDir folder;
    write_file(folder.path() / "get.h", helper);
    write_file(folder.path() / "main.cl", "#include \"get.h\"\n" + caller);
    const std::string csv = inspect_files(folder, "main.cl").csv;
    CHECK_MESSAGE(contains(csv, "k,get.h,3,global-load,"), csv);
    CHECK_MESSAGE(contains(csv, "k,main.cl,4,global-store,"), csv);

    write_file(folder.path() / "made", "#line 20 \"mine.cl\"\n" + kernel_with("out[i - 1] = i;"));
    write_file(folder.path() / "empty", "");
    CHECK(inspect_files(folder, "made+empty").says("mine.cl:22: out[i - 1] = i;"));
}

TEST_CASE("a kernel in a string is found in the host's file") {
    NEEDS_INSPECTOR();
    const ScratchDir folder;
    const std::string source = kernel_with("out[i] = i;");
    write_file(folder.path() / "text", source);
    write_file(folder.path() / "empty", "");
    CHECK(contains(inspect_files(folder, "text+empty").csv, "k,<source>,3,"));
    write_file(folder.path() / "host.cpp", "// Mine.\nauto source = R\"(\n" + source + ")\";\n");
    CHECK(contains(inspect_files(folder, "text+empty").csv, "k,host.cpp,5,"));
    write_file(folder.path() / "host.cpp", R"(const char* source =
        "kernel void k(global int* in, global int* out) {\n"
        "int i = get_global_id(0);\n"
        "out[i] = i;\n"
        "}\n";)");
    CHECK(contains(inspect_files(folder, "text+empty").csv, "k,host.cpp,4,"));
}

TEST_CASE("a file's name stays one cell of text in the CSV") {
    NEEDS_INSPECTOR();
    const ScratchDir folder;
    write_file(folder.path() / "=a,\"b\".cl", kernel_with("out[i] = i;"));
    CHECK(contains(inspect_files(folder, "=a,\"b\".cl").csv, "k,\"'=a,\"\"b\"\".cl\",3,"));
}

}  // namespace
