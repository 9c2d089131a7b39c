// The launches that the plan of a design exercise's answer asks for. The service runs the plan.
#pragma once

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include "runner/argument.hpp"
#include "runner/session.hpp"

namespace exercises {

struct PlannedLaunch {
    std::string kernel;
    cl::NDRange global;
    cl::NDRange group;
    /// A value, or the place of a buffer: the trial's come first, and then the created ones.
    std::vector<std::variant<Bytes, std::size_t>> arguments;
};

struct Plan {
    std::vector<std::string> names;    ///< Of the plan's parameters.
    std::vector<std::size_t> created;  ///< The bytes of each buffer that it has created.
    std::vector<PlannedLaunch> launches;
};

/// The simulator must have passed the answer.
Plan ask_for_plan(const Session& session, const std::vector<Argument>& arguments);

}  // namespace exercises
