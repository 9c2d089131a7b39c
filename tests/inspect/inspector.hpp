// Running the inspector on a kernel that a test has written.
#pragma once

#include "inspect/model/simulation.hpp"
#include "support/test.hpp"

#define NEEDS_INSPECTOR() \
    SKIP_UNLESS(inspect::missing_for_simulation().empty(), inspect::missing_for_simulation())

namespace steps::test {

struct Launch {
    std::string range = "32";
    std::string group = "32";
    Words options;  ///< For the inspector.
};

/// A kernel `k` whose `body` starts on line 3. It has `in`, which holds 0, 1, 2 and so on, `out`,
/// which is unset, and its global id `i`. Both arrays have 4,096 ints.
std::string kernel_with(const std::string& body);

/// The command that launches `k` from `files`, which are joined by "+".
Words probe_command(const std::string& files, const Launch& launch = {});

struct Inspection : Run {
    std::string csv;

    /// "requests,lanes,cost,ideal" of each line that has `access`, with a space between lines.
    std::string costs(const std::string& access) const;

    /// True if the report holds `words`, wherever it breaks its lines.
    bool says(const std::string& words) const;
};

/// Inspects `files` in `folder`.
Inspection inspect_files(const ScratchDir& folder, const std::string& files,
                         const Launch& launch = {});

/// Inspects a program in a file called k.cl.
Inspection inspect_source(const std::string& source, const Launch& launch = {});

}  // namespace steps::test
