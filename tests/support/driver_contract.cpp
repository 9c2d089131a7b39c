// The shared cases for drivers that only the mock can show.
#include <iterator>
#include <sstream>

#include <steps/system.hpp>

#include "support/contract.hpp"
#include "support/enqueue.hpp"

namespace steps::test {
namespace {

const Chapter chapter = chapter_under_test();

Run run_on_mock(const Words& variables) {
    return run_program(chapter.name, chapter.small_run, on_mock_driver(variables));
}

/// The OpenCL calls of a run that passes, in order.
Words calls_made() {
    const ScratchDir scratch;
    check_passes(run_on_mock({"MOCK_CALLS=" + scratch.text("calls")}));
    std::istringstream lines{read_file(scratch.path() / "calls")};
    return {std::istream_iterator<std::string>{lines}, {}};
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

// Claiming 2.x promises device enqueue, so chapters that use it need the real thing underneath.
TEST_CASE("a 2.x device passes" * doctest::skip(chapter.enqueues_on_device)) {
    NEEDS_MOCK_DRIVER();
    check_passes(run_on_mock({"MOCK_DRIVER=opencl-2.1"}));
}

TEST_CASE("a 2.x device gives real device enqueue" * doctest::skip(!chapter.enqueues_on_device)) {
    NEEDS_MOCK_DRIVER();
    NEEDS_DEVICE_ENQUEUE();
    check_passes(run_program(chapter.name, join(chapter.small_run, {"--mode", "device"}),
                             on_mock_driver({"MOCK_DRIVER=opencl-2.1"})));
}

// Failing every call in turn takes minutes. CI does that; by default, three calls stand for all.
TEST_CASE("a failing OpenCL call is named and ends the run") {
    NEEDS_MOCK_DRIVER();
    const bool every_call = !environment_variable("STEPS_FAIL_EVERY_CALL").empty();
    const Words calls = calls_made();
    REQUIRE_FALSE(calls.empty());
    for (std::size_t number = 1; number <= calls.size(); ++number) {
        if (every_call || number == 1 || number == calls.size() / 2 || number == calls.size()) {
            check_refuses(run_on_mock({"MOCK_FAIL=" + std::to_string(number)}), 3,
                          " failed with CL_OUT_OF_HOST_MEMORY (-6)");
        }
    }
}

}  // namespace
}  // namespace steps::test
