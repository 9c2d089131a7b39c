// `--require`: what a chapter does about a feature that the device lacks.
#pragma once

#include <string>
#include <vector>

#include <steps/cli.hpp>

#include "internal/features.hpp"

namespace demo {

class RequireOption {
public:
    /// Declares the option, for the feature that `chapter` is about.
    RequireOption(steps::CommandLine& command_line, int chapter, steps::Feature subject);

    /// Says which of the subject and the `extras` will not be shown, and how to see them.
    /// With `--require`, a missing subject throws steps::Unsupported instead.
    void announce(const cl::Device& device, const std::vector<steps::Feature>& extras = {}) const;

    /// The same for a subject that the device has, and that is missing for another `reason`.
    void go_without(const std::string& reason, const std::string& cure) const;

private:
    int chapter_;
    steps::Feature subject_;
    bool required_ = false;
};

/// How to run `chapter` on a device that has every feature of the course.
std::string how_to_see(int chapter);

}  // namespace demo
