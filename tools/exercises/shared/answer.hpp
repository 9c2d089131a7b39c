// The learner's answer, and the messages about its form that kernels and host code share.
#pragma once

#include <cstddef>
#include <string>

namespace exercises {

/// One attempt at one exercise.
struct Answer {
    std::string name;         ///< Of the exercise, and so of the kernel or function to define.
    std::string declaration;  ///< How the solution declares that kernel or function.
    std::string file;         ///< The learner's file, as messages name it.
    std::string text;         ///< What that file holds.
    bool is_host = false;

    /// True if Oclgrind's own search for unset values suits it. That search raises false alarms
    /// on vectors and structs, and on a buffer that the host fills or writes in parts.
    bool suits_unset_search() const;

    /// "file:line: " and the text of that line, indented.
    std::string quote(std::size_t line) const;

    /// Says that the name or signature differs, in the way that `difference` tells.
    std::string wrong_signature(const std::string& difference) const;

    /// Says that it does not compile, and shows the start of the compiler's `log`.
    std::string does_not_compile(const std::string& log) const;
};

}  // namespace exercises
