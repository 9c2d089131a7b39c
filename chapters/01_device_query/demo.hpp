#pragma once

#include <vector>

#include "device_query.hpp"

namespace device_query {

/// Prints each platform and its devices' facts, and marks the device `chosen`.
void print_platforms(const std::vector<Platform>& platforms, cl_device_id chosen);

}  // namespace device_query
