// What a lab has built so far, for a component that must limit the number of its programs.
#pragma once

#include <steps/lab.hpp>

namespace steps {

/// True if the lab has built `files`, but only with other options than these.
bool has_only_other_builds(const Lab& lab, const std::vector<KernelFile>& files,
                           const std::string& options);

}  // namespace steps
