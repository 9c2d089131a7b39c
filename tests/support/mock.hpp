// Running a program on the mock driver; tests/mock_driver says what it can pretend to be.
#pragma once

#include "support/run.hpp"

namespace steps::test {

/// True if the mock is built, and this machine's loader takes layers.
bool has_mock_driver();

/// Where a program sees the mock, told what to do by `variables`: {"MOCK_DRIVER=no-images"}.
Setting on_mock_driver(const Words& variables);

}  // namespace steps::test

/// For a case that calls on_mock_driver.
#define NEEDS_MOCK_DRIVER() \
    SKIP_UNLESS(steps::test::has_mock_driver(), "this OpenCL loader cannot load the mock driver")
