// Running the inspector on a kernel that a test has written.
#pragma once

#include "support/test.hpp"

#define NEEDS_INSPECTOR() \
    SKIP_UNLESS(steps::test::has_inspector(), "Node.js or the simulator's packages are missing")

namespace steps::test {

inline bool has_inspector() {
    return is_installed("node") &&
           std::filesystem::exists(build_dir() / "tools/inspect/service.mjs");
}

struct Launch {
    std::string range = "32";
    std::string group = "32";
    Words options;  ///< For the inspector.
    Words probe_options;
    Words kernels{"k"};
};

/// A kernel whose `body` starts on line 3. It has `in`, which holds 0, 1, 2 and so on, `out`,
/// which is unset, and its global id `i`. Both arrays have 4,096 ints.
std::string kernel_with(const std::string& body, const std::string& name = "k");

/// The command that launches the kernels from `files`, which are joined by "+".
Words probe_command(const std::string& files, const Launch& launch = {});

struct Inspection : Run {
    std::string csv;

    /// True if the report holds `words`, wherever it breaks its lines.
    bool says(const std::string& words) const;
};

/// Inspects `files` in `folder`.
Inspection inspect_files(const ScratchDir& folder, const std::string& files,
                         const Launch& launch = {});

/// Inspects a program in a file called k.cl.
Inspection inspect_source(const std::string& source, const Launch& launch = {});

}  // namespace steps::test
