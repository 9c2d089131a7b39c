// The cases that every chapter must pass: help, missing drivers, bad sizes, broken kernels, races
// and small devices. A chapter's test file gets them all by defining chapter_under_test().
#pragma once

#include "support/test.hpp"

namespace steps::test {

/// What the shared cases need to know about a chapter.
struct Chapter {
    std::string name;    ///< "03_matrix_add".
    Words small_run;     ///< Arguments for an awkward size that Oclgrind finishes in a second.
    Words size_options;  ///< Each option that takes a size: {"--rows", "--cols"}.
    Words huge_run;  ///< Arguments whose buffers need more than 16 MiB; empty if there are none.
    bool has_kernels = true;
    bool enqueues_on_device = false;  ///< True if it takes `--mode device`.
    bool relies_on_2x = false;  ///< True if it uses something else of 2.x that PoCL 3.1 lacks.
};

/// Defined once in each chapter's test file.
Chapter chapter_under_test();

}  // namespace steps::test
