// The one header that a test file includes.
#pragma once

#include <ostream>
#include <string>

#include <doctest/doctest.h>
#include <steps/verify.hpp>

#include "support/files.hpp"
#include "support/mock.hpp"
#include "support/oclgrind.hpp"
#include "support/run.hpp"

namespace steps::test {

/// Prints the reason, and makes the process exit with 77, which CTest counts as skipped.
void note_skip(const std::string& reason);

/// Fails the test, showing the first mismatch, unless `check` passed.
inline void check_matches(const Check& check) {
    CHECK_MESSAGE(check.passed, check.detail);
}

}  // namespace steps::test

/// Ends the test case as skipped, never as passed, unless `condition` holds.
#define SKIP_UNLESS(condition, reason)      \
    do {                                    \
        if (!(condition)) {                 \
            steps::test::note_skip(reason); \
            return;                         \
        }                                   \
    } while (false)

/// For a case that calls run_under_oclgrind.
#define NEEDS_OCLGRIND() SKIP_UNLESS(steps::test::has_oclgrind(), "Oclgrind is not installed")
