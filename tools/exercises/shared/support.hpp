// The helpers of tools/support, under the checker's own namespace.
#pragma once

#include "support/files.hpp"
#include "support/process.hpp"

namespace exercises {

using namespace tools;

}  // namespace exercises
