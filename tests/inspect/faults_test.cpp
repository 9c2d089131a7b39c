// Races, overruns and unset values.
#include "inspect/inspector.hpp"

namespace {

using namespace steps::test;

const Launch two_groups{"64", "32"};

/// The plugin has its own search for races, so each verdict is held to Oclgrind's too.
void check_race(bool is_racy, const std::string& body) {
    INFO(body);
    const ScratchDir folder;
    write_file(folder.path() / "k.cl",
               kernel_with("local int t[64]; int l = get_local_id(0);\n" + body));
    const Inspection ours = inspect_files(folder, "k.cl", two_groups);
    if (is_racy) {
        check_fails(ours, "Data race: ");
    } else {
        check_passes(ours);
    }
    const Run oclgrinds =
        run_command(join({"oclgrind", "--data-races", "--build-options", "-cl-opt-disable"},
                         probe_command("k.cl", two_groups)),
                    {.directory = folder.path()});
    CHECK(contains(oclgrinds.err, "data race") == is_racy);
}

TEST_CASE("only a barrier with the right fence orders the work-items of a group") {
    NEEDS_INSPECTOR();
    check_race(true, "t[l] = i; out[i] = t[31 - l];");
    check_race(true, "t[l] = i; barrier(CLK_GLOBAL_MEM_FENCE); out[i] = t[31 - l];");
    check_race(false, "t[l] = i; barrier(CLK_LOCAL_MEM_FENCE); out[i] = t[31 - l];");
    check_race(true, "t[l] = i; barrier(CLK_LOCAL_MEM_FENCE); out[i] = t[31 - l]; t[l] = 0;");
    check_race(true, "in[i] = 1; barrier(CLK_LOCAL_MEM_FENCE); out[i] = in[i ^ 1];");
    check_race(false, "in[i] = 1; barrier(CLK_GLOBAL_MEM_FENCE); out[i] = in[i ^ 1];");
}

TEST_CASE("nothing orders two groups") {
    NEEDS_INSPECTOR();
    check_race(true, "in[i] = 1; barrier(CLK_GLOBAL_MEM_FENCE); out[i] = in[i ^ 32];");
    check_race(true, "out[l] = i;");
    check_race(true, "out[i] = in[0]; barrier(CLK_GLOBAL_MEM_FENCE); if (i == 0) in[0] = 9;");
    check_race(true, "out[i] = in[0]; barrier(CLK_GLOBAL_MEM_FENCE); if (i == 63) in[0] = 9;");
}

TEST_CASE("atomics race only with plain accesses") {
    NEEDS_INSPECTOR();
    check_race(false, "atomic_inc(in);");
    check_race(true, "in[0] += i;");
    check_race(true, "atomic_inc(in); if (i == 0) out[0] = in[0];");
    check_race(true, "if (i == 0) in[0] = 0; barrier(CLK_GLOBAL_MEM_FENCE); atomic_inc(in);");
}

TEST_CASE("stores race only if they give one byte different values") {
    NEEDS_INSPECTOR();
    check_race(false, "out[0] = 7;");
    check_race(false, "((global char*)out)[i] = i;");
    check_race(true, "((global char*)out)[i / 2] = i;");
    check_race(false, "if (i == 0) out[0] = 0x04030201; if (i == 1) ((global char*)out)[2] = 3;");
    check_race(true, "if (i == 0) out[0] = 0x04030201; if (i == 1) ((global char*)out)[2] = 4;");
    check_race(false,
               "if (i < 2) { if (i) ((global int2*)in)->x = 8; else ((global int2*)in)->y = 9; }");
    check_race(true, "vstore4((int4)(i), 0, out + 3 * i);");
}

TEST_CASE("a race names both work-items and both lines") {
    NEEDS_INSPECTOR();
    const Inspection race =
        inspect_source(kernel_with("if (i == 2) in[0] = 9;\nif (i == 5) out[0] = in[0];"));
    check_fails(race, "Data race: work-item 2 and work-item 5 use one address in global memory");
    CHECK(race.says("k.cl:3: if (i == 2) in[0] = 9; k.cl:4: if (i == 5) out[0] = in[0];"));
}

TEST_CASE("an overrun and a divergent barrier get the checker's words and their line") {
    NEEDS_INSPECTOR();
    const Inspection overrun = inspect_source(kernel_with("out[4065 + i] = i;"));
    check_fails(overrun, "Write out of bounds: work-item 31 writes outside an array in global");
    CHECK(overrun.says("k.cl:3: out[4065 + i] = i;"));
    check_fails(inspect_source(kernel_with("if (i < 5) barrier(CLK_LOCAL_MEM_FENCE);")),
                "Divergent barrier: only 5 out of 32");
}

TEST_CASE("a value that was never set is found in each kind of memory") {
    NEEDS_INSPECTOR();
    for (const char* body : {"out[i] += 1;", "local int t[32]; out[i] = t[i];",
                             "int sum; for (int j = 0; j < 4; ++j) sum += in[j]; out[i] = sum;",
                             "int4 sum; sum += vload4(i, in); vstore4(sum, i, out);",
                             "int s; vstore4(s * vload4(i, in), i, out);"}) {
        const Inspection unset = inspect_source(kernel_with(body));
        check_fails(unset, "Value never set: work-item 0");
        CHECK(unset.says("k.cl:3: "));
    }
}

TEST_CASE("vectors and structs that are set part by part raise no alarm") {
    NEEDS_INSPECTOR();
    check_passes(inspect_source(kernel_with(R"(
        int4 v; v.x = i; v.yz = (int2)(1, 2); v.w = 3;
        struct { char a; int b; } s, copy; s.a = 1; s.b = 2; copy = s;
        int x; if (i < 99) x = 1;
        vstore4(v + copy.a + copy.b + x, i, out);)")));
}

}  // namespace
