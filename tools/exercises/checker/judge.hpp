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

}  // namespace exercises
