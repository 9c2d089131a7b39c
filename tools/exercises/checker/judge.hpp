// From an answer's text to a verdict.
#pragma once

#include <string>

#include "checker/catalog.hpp"
#include "shared/outcome.hpp"

namespace exercises {

/// Tries `text`, which came from `file`, first on Oclgrind and then on `device` (as `--device`
/// takes it). Oclgrind goes first since it explains more, and keeps an endless loop off the GPU.
Outcome judge(const Exercise& exercise, const fs::path& file, const std::string& text,
              const std::string& device);

/// How the trials on Oclgrind ended, and what was counted in the last that ran.
struct Inspection {
    Outcome outcome;  ///< Solved unless there is a fault, whatever the costs.
    Counts counts;
};

/// Runs `text` on Oclgrind only, with the inspector's plugin.
Inspection inspect_answer(const Exercise& exercise, const fs::path& file, const std::string& text);

}  // namespace exercises
