// What the checker adds to the simulator's verdict on a kernel. tests/simulator has the rest.
#include "exercises/checker.hpp"

using namespace steps::test;

namespace {

/// `code`, for every compiler but the simulator's. Intel's is a Clang for the same target.
std::string on_real_device(const std::string& code) {
    return "\n#if !__SPIR64__ || __clang_major__ < 22 || defined(cl_intel_subgroups)\n" + code +
           "\n#endif\n";
}

Run check_on_real_device(const std::string& code) {
    return check_edited("scale_add", {{"    if", on_real_device(code) + "    if"}});
}

}  // namespace

TEST_CASE("a kernel that only the simulator gets right fails on the real device") {
    const Run wrong = check_on_real_device("if (i == 3) return;");
    check_diagnosis(wrong, {"Wrong values in result", "1 of 37 differ", "The simulator passed"});
    CHECK_FALSE(contains(wrong.out, "failed on the simulator"));
    check_diagnosis(check_on_real_device("result[i] = 0;"), {"past the end of result"});
    check_diagnosis(check_on_real_device("result[-1] = 0;"), {"before the start of result"});
    check_diagnosis(check_on_real_device("typo;"),
                    {"accepts it, but the compiler of", "my answer:"});
}

TEST_CASE("the real device makes a plan's launches, with guard zones around a created buffer") {
    const std::string store = "sums[y * width + x] = sum;";
    const std::string stray = on_real_device("if (x + y == 0) sums[-1] = 0;");
    check_diagnosis(check_edited("wide_blur", {{store, store + stray}}),
                    {"before the start of a buffer from create_buffer"});
}

TEST_CASE("the inspector reports on each kernel of a plan") {
    NEEDS_INSPECTOR();
    const Learner learner;
    write_file(learner.path() / "wide_blur.cl", solution("wide_blur"));
    const Run run = learner.run({"inspect", "wide_blur"});
    CHECK_MESSAGE(run.exit_code == 0, run.transcript());
    for (const char* text : {"Kernel sum_rows", "Kernel sum_columns", "such problems at once"}) {
        CHECK(contains(run.out, text));
    }
}

TEST_CASE("a kernel with CRLF and a byte order mark passes and what it prints is shown once") {
    std::string text = "\xEF\xBB\xBF";
    const Edits edits{
        {"    if", R"(if (i == 46 && count == 47) printf("item %u\n", (uint)i); if)"}};
    for (const char letter : solution("scale_add", edits)) {
        text += letter == '\n' ? "\r\n" : std::string{letter};
    }
    const Run run = check_text("scale_add", text);
    check_passes(run, "item 46");
    CHECK(run.out.find("item 46") == run.out.rfind("item 46"));
}

TEST_CASE("a file in UTF-16 is named") {
    for (const char* name : {"scale_add", "count_devices"}) {
        check_diagnosis(check_text(name, std::string{"\xFF\xFE_\0_\0", 6}), {"UTF-16"});
    }
}

TEST_CASE("a missed target points to the inspector") {
    check_diagnosis(check_text("pad_tile", starter("pad_tile")),
                    {"Too many passes", "`exercises inspect pad_tile` shows"});
}

TEST_CASE("an answer that the simulator refuses exits 77 and is not marked") {
    NEEDS_INSPECTOR();
    const Learner learner;
    const std::string too_large = "volatile int all[1 << 20]; all[0] = 0; if (";
    write_file(learner.path() / "scale_add.cl", solution("scale_add", {{"if (", too_large}}));
    write_file(learner.path() / "outer_product.cpp",
               solution("outer_product", {{"if (", too_large}}));
    for (const char* name : {"scale_add", "outer_product"}) {
        const Run run = learner.run({"check", name});
        CHECK_MESSAGE(run.exit_code == 77, run.transcript());
        CHECK(contains(run.out, "The simulator cannot judge this answer"));
    }
    CHECK(contains(learner.run({"list"}).out, "\n0 of "));
}
