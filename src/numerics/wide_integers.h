#pragma once

#include "numerics/compare.h"

namespace vkbench {

// `compare` for i64 and u64, whose neighbours a double can't tell apart.
Errors compare_wide_integers(const Comparison& comparison, std::span<std::uint8_t> failed);

}  // namespace vkbench
