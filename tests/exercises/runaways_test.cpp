// Answers that never end, crash or flood, and checks that are cut short.
#include <chrono>
#include <thread>

#include <steps/device.hpp>

#include "exercises/checker.hpp"

using namespace steps::test;

namespace {

const Edits endless{{"    if", "while (count > 0) { printf(\"flood\\n\"); }\nif"}};

/// The runner's command line names its temporary folder, which a test sets to be its own. A process
/// that was killed stays in the list until it next gets a processor.
void check_no_process_uses(const ScratchDir& temp) {
    const auto is_used = [&] {
        return contains(run_command({"ps", "-A", "-ww", "-o", "args"}).out, temp.text());
    };
    for (int look = 0; look < 50 && is_used(); ++look) {
        std::this_thread::sleep_for(std::chrono::milliseconds{100});
    }
    CHECK_FALSE(is_used());
}

void check_nothing_is_left(const ScratchDir& temp) {
    check_no_process_uses(temp);
    CHECK(std::filesystem::is_empty(temp.path()));
}

/// Sends `signal` to the checker once the shell command `is_under_way` succeeds. Returns its exit
/// code, or 1 if its service lives on.
int interrupt_with(const std::string& signal, const ScratchDir& temp,
                   const std::string& arguments = "check scale_add",
                   const std::string& is_under_way = R"(ls "$temp"/*/stage)") {
    const Learner learner;
    // No state of this loop repeats, so the simulator cannot end the check early.
    const Edits counting{{"    if", "for (volatile ulong n = 0; n != -1; ++n) {}\nif"}};
    write_file(learner.path() / "scale_add.cl", solution("scale_add", counting));
    write_file(learner.path() / "flip_keys.cl",
               solution("flip_keys", {{"{", "{ for (volatile int i = 0; i == 0;) {}"}}));
    const std::string start = "temp='" + temp.text() + "' signal=" + signal +
                              "; TMPDIR=$temp \"$0\" " + arguments + " &\n";
    return learner
        .run_script(start + "while kill -0 $! && ! " + is_under_way + R"(; do sleep 0.1; done
        kill -$signal $!; wait $!; code=$?
        for _ in {1..600}; do
            ps -A -ww -o args | grep -q "service[.]mjs $!$" || exit $code
            sleep 0.1
        done
        exit 1)")
        .exit_code;
}

}  // namespace

TEST_CASE("an endless kernel that floods its output is stopped and leaves nothing behind") {
    SKIP_UNLESS(is_installed("ps"), "ps is not installed");
    const ScratchDir temp;
    const Run run =
        check_text("scale_add", solution("scale_add", endless), {"TMPDIR=" + temp.text()});
    check_diagnosis(run, {"Endless loop", "flood", "(and more)"});
    CHECK(run.out.size() < 4000);
    check_nothing_is_left(temp);
}

TEST_CASE("an endless kernel in a host answer is stopped and named") {
    const std::string text =
        solution("outer_product", {{"    if (row", "    while (rows > 0) {}\n    if (row"}});
    check_diagnosis(check_text("outer_product", text), {"Endless loop", place_of(text, "while")});
}

TEST_CASE("a host loop that launches far too often is stopped by count") {
    check_diagnosis(
        check_edited("map_result", {{"    invert(", "for (int i = 0; i < 6001; ++i) invert("}}),
        {"Too many launches"});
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
    NEEDS_INSPECTOR();
    SKIP_UNLESS(is_installed("ps"), "ps is not installed");
    const ScratchDir temp;
    CHECK(interrupt_with("INT", temp) == 130);
    check_nothing_is_left(temp);
}

TEST_CASE("killing the checker outright leaves no process behind") {
    NEEDS_INSPECTOR();
    SKIP_UNLESS(is_installed("ps"), "ps is not installed");
    const ScratchDir temp;
    CHECK(interrupt_with("KILL", temp) == 137);
    check_no_process_uses(temp);
}

TEST_CASE("a request to end or a kill during a project leaves no process behind") {
    SKIP_UNLESS(is_installed("ps"), "ps is not installed");
    SKIP_UNLESS(!steps::is_gpu(steps::choose_device()), "an endless kernel would hold the GPU");
    const std::string has_started = R"(ps -A -ww -o args | grep -q "kernel-dir=$temp/[s]")";
    for (const auto& [signal, exit_code] : {std::pair{"TERM", 143}, std::pair{"KILL", 137}}) {
        const ScratchDir temp;
        CHECK(interrupt_with(signal, temp, "project 19 --size 300", has_started) == exit_code);
        check_no_process_uses(temp);
    }
}
