// The cost model: what one request of a warp costs, and the least that it could.
#pragma once

#include <span>

#include "inspect/model/profile.hpp"

namespace inspect {

constexpr Count sector_bytes = 32;
constexpr Count bank_bytes = 4;
constexpr Count banks = 32;

struct Cost {
    Count actual = 1;
    Count ideal = 1;
};

/// In the unit that unit_of(access) names. There must be a touch.
Cost cost_of(Access access, std::span<const Touch> touches);

}  // namespace inspect
