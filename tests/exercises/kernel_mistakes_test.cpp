// Typical wrong kernels, and the diagnosis that each must get.
#include "exercises/checker.hpp"

using namespace steps::test;

TEST_CASE("a kernel that does not compile gets the log with the learner's file and line") {
    const std::string text = solution("scale_add", {{"x[i]", "z[i]"}});
    check_diagnosis(check_text("scale_add", text), {"does not compile", place_of(text, "z[i]")});
    check_diagnosis(check_text("scale_add", text, without_oclgrind), {place_of(text, "z[i]")});
}

TEST_CASE("a character that only looks like code is named with its line") {
    const std::string text = solution(
        "backwards", {{"    if", "// \xC3\xA9\n    if"}, {"count - 1", "count \xE2\x88\x92 1"}});
    check_diagnosis(check_text("backwards", text),
                    {"a minus sign (U+2212)", place_of(text, "out[i]")});
    // A compiler may take a no-break space for a space. The missing semicolon fails on all.
    check_diagnosis(check_edited("backwards", {{"    if", "\xC2\xA0if"}, {"i];", "i]"}}),
                    {"Column 1", "a no-break space"});
}

TEST_CASE("a built-in function with mixed types gets the cure and no list of overloads") {
    const std::string text = solution("brightest", {{"uchar largest", "int largest"}});
    for (const Words& environment : {Words{}, without_oclgrind}) {
        const Run run = check_text("brightest", text, environment);
        check_diagnosis(run, {"cast one side", place_of(text, "max(")});
        CHECK_FALSE(contains(run.out, "candidate"));
    }
}

TEST_CASE("a kernel with another name or signature is told what was expected") {
    const auto check_refused = [](const std::string& text, const std::string& reason) {
        check_diagnosis(check_text("scale_add", text),
                        {"Wrong name or signature", reason, "__kernel void scale_add(__global"});
    };
    check_refused("", "no __kernel called scale_add");
    check_refused(solution("scale_add", {{"scale_add", "saxpy"}}), "no __kernel called scale_add");
    check_refused(solution("scale_add", {{"uint count", "uint count, int more"}}), "6 arguments");
    check_refused(solution("scale_add", {{"int factor", "float factor"}}), "float, not int");
    check_refused(solution("scale_add", {{"__global const", "__constant"}}), "__global memory");
}

TEST_CASE("wrong values are shown beside the expected ones and marked") {
    const Run run = check_text("add_row", solution("add_row", {{"+ extra", "- extra"}}));
    check_diagnosis(run, {"Wrong values in sum: 35 of 35", "expected", "|  got", "* "});
    CHECK_FALSE(contains(run.out, "Pattern"));
}

TEST_CASE("the pattern of the wrong values is named") {
    check_diagnosis(check_text("add_row", starter("add_row")), {"Pattern: never written"});
    check_diagnosis(
        check_text("transpose", solution("transpose", {{"col * rows + row", "row * cols + col"}})),
        {"Pattern: transposed"});
    check_diagnosis(
        check_text("add_row",
                   solution("add_row", {{"sum[row * cols + col]", "sum[col * rows + row]"}})),
        {"Pattern: transposed"});
    check_diagnosis(
        check_text("scale_add", solution("scale_add", {{"i < count", "i < count / 16 * 16"}})),
        {"only the tail is wrong, from element 32", "never written"});
    check_diagnosis(check_text("cross_blur", starter("cross_blur", {{"uchar sum", "int sum"}})),
                    {"only the border"});
    check_diagnosis(
        check_text("backwards", solution("backwards", {{"count - 1 - i", "(count - i) % count"}})),
        {"shifted by one"});
}

TEST_CASE("adding to an output is explained by the poison") {
    check_diagnosis(check_edited("matrix_vector", {{"y[row] =", "y[row] +="}}),
                    {"added to the poison", "-842150451"});
    check_diagnosis(check_edited("cross_blur", {{"x] = (sum", "x] += (sum"}}),
                    {"added to the poison", "205"});
}

TEST_CASE("swapped dimensions are named") {
    check_diagnosis(check_edited("add_row", {{"col = get_global_id(0)", "col = get_global_id(1)"},
                                             {"row = get_global_id(1)", "row = get_global_id(0)"}}),
                    {"dimensions 0 and 1 are swapped"});
}

TEST_CASE("an index or a value of 16 bits overflows in some trial") {
    check_diagnosis(check_edited("backwards", {{"size_t i", "ushort i"}}), {"70001 elements"});
    check_diagnosis(check_edited("transpose", {{"size_t row", "ushort row"}}), {"70001 rows"});
    check_diagnosis(
        check_edited("transpose", {{"[row * cols + col]", "[(ushort)(row * cols + col)]"}}),
        {"263 rows"});
    check_diagnosis(check_edited("matrix_vector", {{"int sum", "short sum"}}), {"Wrong values"});
}

TEST_CASE("a bound that is one too high fails where the size is a multiple of the tile") {
    check_diagnosis(check_edited("pack_panels", {{"WIDTH < n", "WIDTH <= n"}}),
                    {"4 rows and 12 columns", "out of bounds"});
}

TEST_CASE("an access out of bounds is caught with its line although the values are right") {
    NEEDS_OCLGRIND();
    const std::string writes = solution("scale_add", {{"    }", "    } else {\nresult[i] = 0; }"}});
    const Run run = check_text("scale_add", writes);
    check_diagnosis(run, {"Write out of bounds", "work-item 37", place_of(writes, "= 0;")});
    CHECK_FALSE(contains(run.out, "Wrong values"));

    const std::string reads =
        solution("scale_add", {{"    if", "const int early = x[i];\nif"}, {"* x[i]", "* early"}});
    check_diagnosis(check_text("scale_add", reads),
                    {"Read out of bounds", place_of(reads, "early")});
}

TEST_CASE("a data race is caught with its line although the values are right") {
    NEEDS_OCLGRIND();
    const std::string text = starter("shop_totals");
    const Run run = check_text("shop_totals", text);
    check_diagnosis(run, {"Data race", "global memory", "atomically", place_of(text, "+=")});
    CHECK_FALSE(contains(run.out, "Wrong values"));
}

TEST_CASE("a missing barrier is named with the lines on both sides of it") {
    NEEDS_OCLGRIND();
    const std::string text = starter("swap_pairs");
    check_diagnosis(
        check_text("swap_pairs", text),
        {"barrier is missing", place_of(text, "shared[me] ="), place_of(text, "shared[partner]")});
}

TEST_CASE("a barrier with the wrong fence is not called missing") {
    NEEDS_OCLGRIND();
    for (const Edits& edits :
         {Edits{{"CLK_LOCAL", "CLK_GLOBAL"}}, Edits{{"barrier(", "mem_fence("}}}) {
        const Run run = check_text("swap_pairs", solution("swap_pairs", edits));
        check_diagnosis(run, {"Data race", "CLK_LOCAL_MEM_FENCE"});
        CHECK_FALSE(contains(run.out, "missing"));
    }
}

TEST_CASE("a divergent barrier is named with its line") {
    NEEDS_OCLGRIND();
    const std::string text = starter("subtract_first");
    check_diagnosis(check_text("subtract_first", text),
                    {"Divergent barrier", "5 out of 16", place_of(text, "barrier(")});
}

TEST_CASE("a value that was never set is named although it happens to be zero") {
    NEEDS_OCLGRIND();
    const std::string text = solution(
        "matrix_vector",
        {{"int sum = 0", "/* no struct */ int sum"}, {"y[row]", "int point2; // or int4\ny[row]"}});
    check_diagnosis(check_text("matrix_vector", text),
                    {"Value never set", place_of(text, "= sum")});
}

TEST_CASE("a value that was never set is named in a file with vectors too") {
    NEEDS_INSPECTOR();
    const std::string text =
        solution("four_at_once", {{"    if", "float4 two;\nif"}, {"2 * (", "two * ("}});
    check_diagnosis(check_text("four_at_once", text),
                    {"Value never set", place_of(text, "two * (")});
}

TEST_CASE("a value that was never set may be read if it is then discarded") {
    NEEDS_INSPECTOR();
    check_passes(check_counted("tiled_multiply",
                               {{"a_tile[y][x] = row < m &&", "if (row < m) a_tile[y][x] ="}}));
}

TEST_CASE("without Oclgrind guard zones catch a stray write and the rest is called unchecked") {
    const auto check_alone = [](const Edits& edits) {
        return check_text("scale_add", solution("scale_add", edits), without_oclgrind);
    };
    check_diagnosis(check_alone({{"i < count", "true"}}),
                    {"Write out of bounds", "past the end of result"});
    check_diagnosis(check_alone({{"    if", "result[-1] = 0; if"}}),
                    {"before the start of result"});
    check_passes(check_alone({}), "Unchecked: reads out of bounds, data races and barriers");
}

TEST_CASE("a kernel with CRLF and a byte order mark passes and UTF-16 is named") {
    std::string text = "\xEF\xBB\xBF";
    for (const char letter : solution("scale_add")) {
        text += letter == '\n' ? "\r\n" : std::string{letter};
    }
    check_passes(check_text("scale_add", text));
    check_diagnosis(check_text("scale_add", std::string{"\xFF\xFE_\0_\0", 6}), {"UTF-16"});
}

TEST_CASE("what a kernel prints is shown whole whether it passes or fails") {
    const Edits edits{{"    if", R"(if (i == 3) printf("item %u here\n", (uint)i); if)"}};
    check_passes(check_text("scale_add", solution("scale_add", edits)), "item 3 here");
    check_fails(check_text("scale_add", solution("scale_add", {edits[0], {"+ y", "- y"}})),
                "item 3 here");
}
