// Right values from work that is not parallel. Each function returns the reason, or "".
#pragma once

#include <cstddef>
#include <string>

#include "inspect/report/kernel.hpp"
#include "runner/target.hpp"

namespace exercises {

/// Work-items store to what another work-item has stored to.
std::string describe_repeats(const inspect::Kernel& kernel);

/// A few work-items do nearly all the work, where `items` of them could each have had a share.
std::string describe_uneven_work(const inspect::Profile& profile, std::size_t items,
                                 double unevenness);

/// Host code has launched too few work-items at a time.
std::string describe_narrow_launch(const inspect::Profile& profile);

/// The kernel reaches its result without `method`.
std::string describe_skipped_method(const inspect::Profile& profile, Method method);

}  // namespace exercises
