// Faults, from a program's launch to the inspector's verdict. tests/simulator has many more.
#include "inspect/inspector.hpp"

namespace {

using namespace steps::test;

/// What the report says between "Kernel NAME is faulty." and the next kernel.
std::string faults_of(const Run& run, const std::string& kernel) {
    const std::size_t start = run.out.find("Kernel " + kernel + " is faulty.\n");
    return start == std::string::npos
               ? ""
               : run.out.substr(start, run.out.find("\nKernel ", start) - start);
}

TEST_CASE("each kind of fault is told with its work-items and its lines") {
    NEEDS_INSPECTOR();
    struct Case {
        std::string body;
        Words words;  ///< None if the kernel is sound.
    };
    const Case cases[] = {
        {"if (i == 2) in[0] = 9;\nif (i == 5) out[0] = in[0];",
         {"Data race: work-item 2 and work-item 5 use one address in global memory",
          "k.cl:3: if (i == 2) in[0] = 9;\n    k.cl:4: if (i == 5) out[0] = in[0];"}},
        {"out[4065 + i] = i;",
         {"Write out of bounds: work-item 31 writes outside", "k.cl:8: out[4065 + i] = i;"}},
        {"if (i < 5) barrier(CLK_LOCAL_MEM_FENCE);", {"Divergent barrier: only 5 out of 32"}},
        {"out[i] += 1;", {"Value never set: work-item 0", "k.cl:16: "}},
        {"local int t[32]; out[i] = t[i];", {"Value never set"}},
        {"int sum; for (int j = 0; j < 4; ++j) sum += in[j]; out[i] = sum;", {"Value never set"}},
        {"int4 sum; sum += vload4(i, in); vstore4(sum, i, out);", {"Value never set"}},
        {"int s; vstore4(s * vload4(i, in), i, out);", {"Value never set"}},
        {"while (in[0] == 0) {}", {"Endless loop: work-item 0"}},
        {R"(int4 v; v.x = i; v.yz = (int2)(1, 2); v.w = 3;
            struct { char a; int b; } s, copy; s.a = 1; s.b = 2; copy = s;
            int x; if (i < 99) x = 1;
            vstore4(v + copy.a + copy.b + x, i, out);)"}};

    // One program holds them all, since the compiler is slow to start.
    Launch launch{.kernels = {}};
    std::string source;
    for (const Case& each : cases) {
        launch.kernels.push_back("k" + std::to_string(launch.kernels.size()));
        source += kernel_with(each.body, launch.kernels.back());
    }
    const Inspection run = inspect_source(source, launch);
    check_fails(run);
    for (std::size_t i = 0; i < std::size(cases); ++i) {
        const std::string told = faults_of(run, launch.kernels[i]);
        INFO(cases[i].body, "\n", told);
        CHECK(told.empty() == cases[i].words.empty());
        for (const std::string& words : cases[i].words) {
            CHECK(contains(told, words));
        }
    }
}

TEST_CASE("a wrong fence and barriers in different turns and a write past an image are found") {
    NEEDS_INSPECTOR();
    const std::string source = read_file(source_dir() / "tests/inspect/missed.cl");
    const Run buffers = inspect_source(source, {"64", "64", {}, {}, {"total", "turns"}});
    check_fails(buffers);
    CHECK(contains(faults_of(buffers, "total"), "does not order local memory"));
    CHECK(contains(faults_of(buffers, "turns"), "Divergent barrier"));

    const Run images = inspect_source(source, {"64", "64", {}, {"--images"}, {"picture"}});
    check_fails(images, "Write out of bounds: work-item 54");
    CHECK(contains(faults_of(images, "picture"), "k.cl:20: write_imagef"));
}

TEST_CASE("a sound kernel on images passes") {
    NEEDS_INSPECTOR();
    const std::string source = R"(kernel void k(read_only image2d_t in, write_only image2d_t out) {
        const sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
        const int2 at = (int2)(get_global_id(0), get_global_id(1));
        write_imagef(out, at, read_imagef(in, edge, at - 1));
    })";
    check_passes(inspect_source(source, {"64x64", "8x8", {}, {"--images"}}), "4,096 work-items");
}

TEST_CASE("commands that nothing orders are a fault though each kernel is sound") {
    NEEDS_INSPECTOR();
    const Run run = inspect_source(kernel_with("in[i] += 1;"), {.probe_options = {"--unordered"}});
    check_fails(run, "event");
    CHECK(faults_of(run, "k").empty());
}

}  // namespace
