// Exact costs, worked out by hand. Each is "requests,lanes,cost,ideal".
#include <algorithm>
#include <map>
#include <random>
#include <set>

#include <fmt/format.h>

#include "inspect/inspector.hpp"

namespace {

using namespace steps::test;

Inspection run(const std::string& body, const Launch& launch = {}) {
    Inspection inspection = inspect_source(kernel_with(body), launch);
    check_passes(inspection);
    return inspection;
}

std::string global_read(const std::string& value, const Launch& launch = {}) {
    return run("int y = get_global_id(1); out[64 * y + i] = " + value + ';', launch)
        .costs("global-load");
}

const std::string filled_tile = R"(
    local int t[1056] __attribute__((aligned(16)));
    for (int j = i; j < 1056; j += 32) t[j] = j;
    barrier(CLK_LOCAL_MEM_FENCE);
)";

std::string local_read(const std::string& value) {
    return run(filled_tile + "out[i] = " + value + ';').costs("local-load");
}

TEST_CASE("a global access costs the sectors that it touches") {
    NEEDS_INSPECTOR();
    CHECK(global_read("in[i]") == "1,32,4,4");
    CHECK(global_read("in[31 - i]") == "1,32,4,4");
    CHECK(global_read("in[i + 1]") == "1,32,5,4");  // Bytes 4 to 131.
    CHECK(global_read("in[2 * i]") == "1,32,8,4");
    CHECK(global_read("in[64 * i]") == "1,32,32,4");
    CHECK(global_read("in[7]") == "1,32,1,1");
    CHECK(global_read("((global char*)in)[i]") == "1,32,1,1");
    CHECK(run("out[8 * i] = i;").costs("global-store") == "1,32,32,4");
}

TEST_CASE("a vector in global memory is one request") {
    NEEDS_INSPECTOR();
    CHECK(global_read("vload4(i, in).x") == "1,32,16,16");
    CHECK(global_read("vload4(2 * i, in).x") == "1,32,32,16");
    CHECK(global_read("vload4(i, in + 1).x") == "1,32,17,16");
    CHECK(global_read("((global int4*)in)[i].y") == "1,32,16,4");  // Only 4 bytes in 16 are wanted.
    CHECK(run("((global int4*)out)[i] = (int4)(i, 1, 2, i);").costs("global-store") ==
          "1,32,16,16");
    CHECK(run("vstore2((int2)(i), i, out);").costs("global-store") == "1,32,8,8");
    CHECK(run("((global int4*)out)[i].y = i;").costs("global-store") == "1,32,16,4");
}

TEST_CASE("a warp is a run of one group's work-items taken row by row") {
    NEEDS_INSPECTOR();
    // A warp holds 4 rows of 8: 4 runs of 32 bytes, or 8 runs of 16.
    CHECK(global_read("in[64 * y + i]", {"8x8", "8x8"}) == "2,32,4,4");
    CHECK(global_read("in[64 * i + y]", {"8x8", "8x8"}) == "2,32,8,4");
    CHECK(global_read("in[i]", {"40", "40"}) == "2,20,2.5,2.5");  // 32 lanes, then 8.
    CHECK(global_read("in[i]", {"32", "8"}) == "4,8,1,1");
    CHECK(global_read("in[i]", {"64", "64", {"--warp", "64"}}) == "1,64,8,8");
    CHECK(global_read("in[i]", {"64", "64", {"--warp", "16"}}) == "4,16,2,2");
}

#ifdef __linux__
TEST_CASE("a launch that leaves the group size open gets whole warps") {
    NEEDS_INSPECTOR();
    CHECK(global_read("in[i]", {"512", "0"}) == "16,32,4,4");
}

TEST_CASE("a temporary folder with a space in its name changes nothing") {
    NEEDS_INSPECTOR();
    const ScratchDir folder;
    const std::filesystem::path temporary = folder.path() / "with space";
    std::filesystem::create_directory(temporary);
    write_file(folder.path() / "k.cl", kernel_with("out[i] = in[i];"));
    const Run run =
        run_program("inspect", join({"--"}, probe_command("k.cl", {"512", "0"})),
                    {.environment = {"TMPDIR=" + temporary.string()}, .directory = folder.path()});
    CHECK_MESSAGE(contains(run.out, "groups of 256"), run.transcript());
}
#endif

TEST_CASE("a local access costs the most words that it wants of one bank") {
    NEEDS_INSPECTOR();
    CHECK(local_read("t[i]") == "1,32,1,1");
    CHECK(local_read("t[2 * i]") == "1,32,2,1");
    CHECK(local_read("t[32 * i]") == "1,32,32,1");
    CHECK(local_read("t[33 * i]") == "1,32,1,1");
}

TEST_CASE("lanes that want the same word share one pass") {
    NEEDS_INSPECTOR();
    CHECK(local_read("t[5]") == "1,32,1,1");
    CHECK(local_read("t[i / 8 * 32]") == "1,32,4,1");  // Four words, all in bank 0.
    CHECK(local_read("((local char*)t)[i]") == "1,32,1,1");
    CHECK(local_read("vload4(0, t).x") == "1,32,1,1");
}

TEST_CASE("a vector in local memory takes a pass for each 32 words") {
    NEEDS_INSPECTOR();
    CHECK(local_read("vload2(i, t).x") == "1,32,2,2");
    CHECK(local_read("vload4(i, t).x") == "1,32,4,4");
    CHECK(local_read("vload4(i % 8, t).x") == "1,32,1,1");
    CHECK(local_read("vload4(2 * i, t).x") == "1,32,8,4");  // Half of the banks get none.
}

TEST_CASE("lanes form a request only in the same turn of a loop") {
    NEEDS_INSPECTOR();
    // Each lane loads once. Joining their first loads would give 1 request of 8 sectors.
    CHECK(run(R"(int sum = 0;
        for (int j = 0; j < 2; ++j) if ((i + j) % 2 == 0) sum += in[32 * j + i];
        out[i] = sum;)")
              .costs("global-load") == "2,16,4,2");

    // 32, 24, 16 and 8 lanes. They meet again for the store.
    const Inspection uneven = run(R"(int sum = 0;
        for (int j = 0; j <= i % 4; ++j) sum += in[32 * j + i];
        out[i] = sum;)");
    CHECK(uneven.costs("global-load") == "4,20,4,2.5");
    CHECK(uneven.costs("global-store") == "1,32,4,4");

    // In each outer turn, 32 lanes and then the 16 whose inner loop is longer this time.
    CHECK(run(R"(int sum = 0;
        for (int a = 0; a < 2; ++a) for (int b = 0; b <= (i + a) % 2; ++b) sum += in[i];
        out[i] = sum;)")
              .costs("global-load") == "4,24,4,3");

    // Eight neighbours leave in each turn.
    CHECK(run("for (int j = 0; j < 4; ++j) { if (j == i / 8) { out[i] = j; break; } }")
              .costs("global-store") == "4,8,1,1");
    CHECK(run("for (int j = 0;; ++j) { if (j == i / 8) { out[i] = j; break; } }\nin[i] = 0;")
              .costs("global-store") == "4,8,1,1 1,32,4,4");
}

TEST_CASE("an unrolled loop keeps its requests") {
    NEEDS_INSPECTOR();
    CHECK(run(R"(int sum = 0;
        #pragma unroll
        for (int j = 0; j < 2; ++j) if ((i + j) % 2 == 0) sum += in[32 * j + i];
        out[i] = sum;)")
              .costs("global-load") == "2,16,4,2");
}

TEST_CASE("lanes form a request only in the same call") {
    NEEDS_INSPECTOR();
    const std::string source =
        "int get(global int* p, int i) { return p[i]; }\n" + kernel_with(
                                                                 "if (i < 8) out[i] = get(in, i);\n"
                                                                 "else out[i] = get(in, i);");
    CHECK(inspect_source(source).costs("global-load") == "2,16,2,2");  // 1 sector, then 3.
}

TEST_CASE("a branch costs the ways that a warp takes") {
    NEEDS_INSPECTOR();
    CHECK(run("if (i % 2) out[i] = 1;").costs("branch") == "1,32,2,1");
    CHECK(run("if (i < 32) out[i] = 1;", {"64", "64"}).costs("branch") == "2,32,1,1");
    CHECK(run("if (i < 40) out[i] = 1;", {"64", "64"}).costs("branch") == "2,32,1.5,1");
    CHECK(
        run("switch (i % 3) { case 0: out[i] = 1; break; case 1: out[i] = 2; }").costs("branch") ==
        "1,32,3,1");
}

TEST_CASE("atomics on one address or bank take turns and so do constants at different ones") {
    NEEDS_INSPECTOR();
    CHECK(run("atomic_inc(in);\natomic_add(in + i % 4, 2);\natomic_max(in + i, 3);")
              .costs("global-atomic") == "1,32,32,1 1,32,8,1 1,32,1,1");
    CHECK(run(filled_tile + "atomic_inc(t + i / 2);").costs("local-atomic") == "1,32,2,1");
    CHECK(run(filled_tile + "atomic_inc(t + 8 * i);").costs("local-atomic") == "1,32,8,1");
    CHECK(inspect_source("constant int table[] = {3, 1, 4, 1};\n" +
                         kernel_with("out[i] = table[i % 4];"))
              .costs("constant-load") == "1,32,4,1");
}

TEST_CASE("each warp waits at each barrier") {
    NEEDS_INSPECTOR();
    const Inspection waits =
        run("for (int j = 0; j < 3; ++j) barrier(CLK_LOCAL_MEM_FENCE);", {"128", "64"});
    CHECK(waits.costs("barrier") == "12,32,1,1");
    CHECK(waits.says("3 barriers for each group"));
}

TEST_CASE("an asynchronous copy is made by whole warps") {
    NEEDS_INSPECTOR();
    const Inspection copy = run(R"(local int t[64];
        event_t done = async_work_group_strided_copy(t, in, 64, 2, 0);
        wait_group_events(1, &done);
        out[i] = t[i];)");
    CHECK(copy.costs("global-load") == "2,32,8,4");
    CHECK(copy.costs("local-store") == "2,32,1,1");
}

TEST_CASE("the summary counts active lanes and the spread of work and operations") {
    NEEDS_INSPECTOR();
    // All lanes compare and branch, and 8 load and store: (2 * 32 + 2 * 8) / 4 lanes in a step.
    // The busiest take 4 steps, and the mean is 80 / 32.
    CHECK(run("if (i < 8) out[i] = in[i];")
              .says("Active lanes: 20 of 32. The busiest work-item does 1.6 times the mean work."));
    // Each lane moves 8 bytes, with a multiply-add of floats and an integer addition.
    CHECK(run("out[i] = fma((float)in[i + 1], 2.0f, 3.0f);")
              .says("256 global bytes: 0.25 floating-point, 0.12 integer."));
}

TEST_CASE("random accesses cost what counting sets gives") {
    NEEDS_INSPECTOR();
    std::mt19937 random{12};
    std::string tables;
    std::string body = filled_tile + "int sum = 0;\n";
    std::string global_costs;
    std::string local_costs;
    for (int trial = 0; trial < 24; ++trial) {
        const unsigned width = 2U << trial % 3;
        const unsigned span = 4U << trial % 8;
        std::set<std::size_t> words;
        tables += fmt::format("constant int at{}[] = {{", trial);
        for (int lane = 0; lane < 32; ++lane) {
            const std::size_t first = random() % span;
            tables += fmt::format("{}, ", first);
            for (unsigned word = 0; word < width; ++word) {
                words.insert(first + word);
            }
        }
        tables += "};\n";
        body += fmt::format("sum += vload{0}(0, in + at{1}[i]).x + vload{0}(0, t + at{1}[i]).x;\n",
                            width, trial);

        std::set<std::size_t> sectors;
        std::map<std::size_t, int> in_bank;
        int passes = 0;
        for (const std::size_t word : words) {
            sectors.insert(word / 8);
            passes = std::max(passes, ++in_bank[word % 32]);
        }
        global_costs += fmt::format(" 1,32,{},{}", sectors.size(), (words.size() + 7) / 8);
        local_costs += fmt::format(" 1,32,{},{}", passes, (words.size() + 31) / 32);
    }
    const Inspection inspection = inspect_source(tables + kernel_with(body + "out[i] = sum;"));
    CHECK(inspection.costs("global-load") == global_costs.substr(1));
    CHECK(inspection.costs("local-load") == local_costs.substr(1));
}

}  // namespace
