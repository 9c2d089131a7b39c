// Answers that never end, crash or flood, and checks that are cut short.
#include "exercises/checker.hpp"

using namespace steps::test;

namespace {

const Edits endless{{"    if", "while (count > 0) { printf(\"flood\\n\"); }\nif"}};

/// The runner's command line names its temporary folder, which a test sets to be its own.
void check_no_process_uses(const ScratchDir& temp) {
    CHECK_FALSE(contains(run_command({"ps", "-A", "-ww", "-o", "args"}).out, temp.text()));
}

void check_nothing_is_left(const ScratchDir& temp) {
    check_no_process_uses(temp);
    CHECK(std::filesystem::is_empty(temp.path()));
}

/// Sends `signal` to the checker once an endless kernel is running. Returns its exit code.
int interrupt_with(const std::string& signal, const ScratchDir& temp) {
    const Learner learner;
    write_file(learner.path() / "scale_add.cl", solution("scale_add", endless));
    return learner
        .run_script("temp='" + temp.text() + "' signal=" + signal + R"(
        TMPDIR=$temp "$0" check scale_add &
        for _ in {1..600}; do grep -qs trial "$temp"/*/stage && break; sleep 0.1; done
        kill -$signal $!; wait $!; code=$?
        sleep 1; exit $code)")
        .exit_code;
}

}  // namespace

TEST_CASE("an endless kernel that floods its output is stopped and leaves nothing behind") {
    SKIP_UNLESS(has_oclgrind() && is_installed("ps"), "Oclgrind or ps is not installed");
    const ScratchDir temp;
    const Run run =
        check_text("scale_add", solution("scale_add", endless), {"TMPDIR=" + temp.text()});
    check_diagnosis(run, {"Endless loop", "flood", "(and more)"});
    CHECK(run.out.size() < 4000);
    check_nothing_is_left(temp);
}

TEST_CASE("a crash is reported and what the answer started is stopped") {
    SKIP_UNLESS(is_installed("ps"), "ps is not installed");
    const ScratchDir temp;
    const std::string text = R"(
        cl_uint count_devices() {
            std::system("sh -c 'sleep 60; exit' \"$TMPDIR\" &");
            std::abort();
        })";
    check_diagnosis(check_text("count_devices", text, {"TMPDIR=" + temp.text()}),
                    {"Crash", "Abort"});
    check_nothing_is_left(temp);
}

TEST_CASE("Ctrl-C during a check leaves no process and no file behind") {
    SKIP_UNLESS(has_oclgrind() && is_installed("ps"), "Oclgrind or ps is not installed");
    const ScratchDir temp;
    CHECK(interrupt_with("INT", temp) == 130);
    check_nothing_is_left(temp);
}

TEST_CASE("killing the checker outright leaves no process behind") {
    SKIP_UNLESS(has_oclgrind() && is_installed("ps"), "Oclgrind or ps is not installed");
    const ScratchDir temp;
    CHECK(interrupt_with("KILL", temp) == 137);
    check_no_process_uses(temp);
}
