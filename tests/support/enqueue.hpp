// For the chapters whose kernels enqueue kernels.
#pragma once

#include "support/features.hpp"

#define NEEDS_DEVICE_ENQUEUE() NEEDS_FEATURE(steps::Feature::device_enqueue)

namespace steps::test {

/// Checks each mode on PoCL, which lacks the feature and kills a program that asks for it wrongly.
/// `cure` is what the messages must advise.
inline void check_missing_device_enqueue(std::string_view program, const Words& size,
                                         std::string_view cure) {
    const auto run = [&](const Words& more) {
        return run_program(program, join(join(size, {"--device", "portable computing"}), more));
    };
    const Run automatic = run({});
    SKIP_UNLESS(!contains(automatic.err, "no device matches"), "PoCL is not among the drivers");
    SKIP_UNLESS(!contains(automatic.out, "Mode: device"), "this PoCL has device enqueue");
    check_passes(automatic, "Mode: host. The host launches every kernel");
    check_passes(run({"--force"}), cure);
    check_refuses(run({"--mode", "device"}), 77, cure);
    check_refuses(run({"--mode", "device", "--force"}), 77, cure);
}

}  // namespace steps::test
