// Which of a kernel's costs are worth the reader's attention, why they arise, and what to do.
#pragma once

#include <string>
#include <vector>

#include "inspect/report/kernel.hpp"

namespace inspect {

struct Finding {
    Line where;
    const Row* row = nullptr;  ///< Of the kernel; null if the finding is about all of it.
    std::string cause;
    std::string cure;
    Count waste = 0;  ///< In steps of a warp. It ranks findings, and predicts no time.
};

/// The order of findings. Equal ones go by their place.
bool costs_more(const Finding& a, const Finding& b);

/// Those that waste a twentieth of the kernel's cost or more, the costliest first.
std::vector<Finding> findings(const Kernel& kernel);

}  // namespace inspect
