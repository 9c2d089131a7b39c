// The command `inspect`: the inspector's report on an answer.
#pragma once

#include <optional>
#include <string>

#include "checker/catalog.hpp"
#include "checker/judge.hpp"

namespace exercises {

/// The files that the report also goes to.
struct ReportFiles {
    std::optional<std::string> csv;
    std::optional<std::string> html;
};

/// Prints what each line of `file` costs. The status is solved unless the answer has a fault.
Status print_inspection(Judge& judge, const Exercise& exercise, const fs::path& file,
                        const ReportFiles& files);

}  // namespace exercises
