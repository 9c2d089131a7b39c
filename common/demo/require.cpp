#include "demo/require.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <steps/error.hpp>

namespace demo {
namespace {

#ifdef CL_VERSION_3_0
constexpr const char* why_missing = "Not offered by this device or its loader";
#else
constexpr const char* why_missing = "This program was built for OpenCL 1.2 alone";
#endif

}  // namespace

RequireOption::RequireOption(steps::CommandLine& command_line, int chapter, steps::Feature subject)
    : chapter_{chapter}, subject_{subject} {
    command_line.flag(
        "--require", required_,
        fmt::format("Exit with code 77 if the device cannot use {}", name_of(subject)));
}

void RequireOption::announce(const cl::Device& device,
                             const std::vector<steps::Feature>& extras) const {
    std::vector<std::string_view> missing;
    if (!has_feature(device, subject_)) {
        if (required_) {
            go_without(why_missing, how_to_see(chapter_));
        }
        missing.push_back(name_of(subject_));
    }
    for (const steps::Feature extra : extras) {
        if (!has_feature(device, extra)) {
            missing.push_back(name_of(extra));
        }
    }
    if (!missing.empty()) {
        fmt::print("Not shown: {}.\n{}.\n{}\n", fmt::join(missing, ", "), why_missing,
                   how_to_see(chapter_));
    }
}

void RequireOption::go_without(const std::string& reason, const std::string& cure) const {
    if (required_) {
        throw steps::Unsupported{
            fmt::format("--require asks for {}. {}.\n{}", name_of(subject_), reason, cure)};
    }
    fmt::print("Not shown: {}.\n{}.\n{}\n", name_of(subject_), reason, cure);
}

std::string how_to_see(int chapter) {
    std::string cure = fmt::format(
        "To run with this feature, use `scripts/run --intel {}`, which installs Intel's CPU "
        "runtime.",
        chapter);
#ifdef CL_VERSION_3_0
    constexpr int last_simulated_chapter = 15;  // It has no shared virtual memory or SPIR-V.
    if (chapter <= last_simulated_chapter) {
        cure +=
            "\nThe simulated GPU also has the feature: give a small size, and put "
            "`build/bin/inspect --` "
            "before the command.";
    }
#else
    cure += "\nThat needs x86-64 Linux, and a build with STEPS_OPENCL_VERSION=300.";
#endif
    return cure;
}

}  // namespace demo
