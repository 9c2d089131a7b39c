// For the cases that need more than OpenCL 1.2, or a particular driver.
#pragma once

#include <steps/device.hpp>

#include "internal/features.hpp"
#include "internal/pocl.hpp"
#include "support/test.hpp"

/// For a case whose name holds "real" and the feature's, as in "real sub-groups". CI finds it so.
#define NEEDS_FEATURE(feature)                                                 \
    SKIP_UNLESS(steps::has_feature(steps::choose_device(), feature),           \
                "this device has no " + std::string{steps::name_of(feature)} + \
                    "; scripts/test --intel has one that does")

/// For a case that relies on PoCL's settings, cache or messages.
#define NEEDS_POCL() SKIP_UNLESS(steps::is_pocl_device(steps::choose_device()), "this needs PoCL")

namespace steps::test {

/// Checks that on an OpenCL 1.2 device the chapter passes and says what it did not show, and that
/// `--require` makes it exit with 77. The case needs the mock driver.
inline void check_goes_without(const std::string& chapter, Feature feature) {
    const Setting old_device = on_mock_driver({"MOCK_DRIVER=opencl-1.2"});
    const std::string name{name_of(feature)};
    const Run run = run_program(chapter, {"--size", "37"}, old_device);
    check_passes(run, "Not shown: " + name);
    CHECK(contains(run.out, "scripts/run --intel " + chapter.substr(0, 2)));
    check_refuses(run_program(chapter, {"--require"}, old_device), 77, name);
}

}  // namespace steps::test
