// The shared cases for drivers that only the mock can show.
#include <algorithm>

#include <steps/device.hpp>
#include <steps/system.hpp>

#include "internal/pocl.hpp"
#include "support/contract.hpp"
#include "support/enqueue.hpp"

namespace steps::test {
namespace {

const Chapter chapter = chapter_under_test();

Run run_on_mock(const Words& variables) {
    return run_program(chapter.name, chapter.small_run, on_mock_driver(variables));
}

/// A run in which the call of this number fails, and how many calls it made. None has number 0.
std::pair<Run, std::size_t> run_failing(std::size_t number) {
    const ScratchDir scratch;
    const Run run =
        run_on_mock({"MOCK_CALLS=" + scratch.text("calls"), "MOCK_FAIL=" + std::to_string(number)});
    const std::string calls = read_file(scratch.path() / "calls");
    return {run, std::count(calls.begin(), calls.end(), '\n')};
}

TEST_CASE("an empty first platform is passed over") {
    NEEDS_MOCK_DRIVER();
    check_passes(run_on_mock({"MOCK_DRIVER=empty-platform"}));
}

TEST_CASE("a 1.2 device gets no newer call") {
    NEEDS_MOCK_DRIVER();
    check_passes(run_on_mock({"MOCK_DRIVER=opencl-1.2"}));
}

TEST_CASE("a device without images passes") {
    NEEDS_MOCK_DRIVER();
    check_passes(run_on_mock({"MOCK_DRIVER=no-images"}));
}

TEST_CASE("kernels that take only groups of one pass as on Apple's CPU device" *
          doctest::skip(!chapter.has_kernels)) {
    NEEDS_MOCK_DRIVER();
    const bool can_run =
        chapter.name != "15_sub_groups" || !crashes_on_sub_group_of_one(choose_device());
    SKIP_UNLESS(can_run, "PoCL 6 cannot run a sub-group of one");
    check_passes(run_on_mock({"MOCK_DRIVER=groups-of-one"}));
}

// Claiming 2.x promises device enqueue and more, so chapters that use those need the real thing
// underneath.
TEST_CASE("a 2.x device passes" *
          doctest::skip(chapter.enqueues_on_device || chapter.relies_on_2x)) {
    NEEDS_MOCK_DRIVER();
    check_passes(run_on_mock({"MOCK_DRIVER=opencl-2.1"}));
}

TEST_CASE("a 2.x device gives real device enqueue" * doctest::skip(!chapter.enqueues_on_device)) {
    NEEDS_MOCK_DRIVER();
    NEEDS_DEVICE_ENQUEUE();
    check_passes(run_program(chapter.name, join(chapter.small_run, {"--mode", "device"}),
                             on_mock_driver({"MOCK_DRIVER=opencl-2.1"})));
}

// Failing every call in turn takes minutes, so by default three calls stand for all.
TEST_CASE("a failing OpenCL call is named and ends the run") {
    NEEDS_MOCK_DRIVER();
    const std::string last_chapter = environment_variable("STEPS_FAIL_EVERY_CALL");
    const bool every_call =
        !last_chapter.empty() && std::stoi(chapter.name) <= std::stoi(last_chapter);
    const auto [sound, calls] = run_failing(0);
    check_passes(sound);
    REQUIRE(calls > 0);
    for (std::size_t number = 1; number <= calls; ++number) {
        if (every_call || number == 1 || number == calls / 2 || number == calls) {
            // The count can differ by a few, since it depends on when the driver frees a buffer.
            if (const auto [run, made] = run_failing(number); made >= number) {
                check_refuses(run, 3, " failed with CL_OUT_OF_HOST_MEMORY (-6)");
            }
        }
    }
}

}  // namespace
}  // namespace steps::test
