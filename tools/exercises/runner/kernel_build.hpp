// Building a kernel answer, and making sure that it is the kernel that was asked for.
#pragma once

#include <string>
#include <vector>

#include <steps/lab.hpp>

#include "runner/argument.hpp"
#include "shared/answer.hpp"

namespace exercises {

/// Throws Mistake if the answer does not compile, or has no kernel that takes `arguments`.
cl::Kernel build_answer(const steps::Lab& lab, const Answer& answer, const std::string& options,
                        const std::vector<Argument>& arguments);

/// The log of a failed build, naming the learner's file.
std::string build_log(const cl::Program& program, const Answer& answer);

}  // namespace exercises
