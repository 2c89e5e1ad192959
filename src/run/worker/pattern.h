#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "numerics/tensor.h"

namespace vkbench {

// Where the failed elements lie, if that is plain: "only the last column", "only every 64th row,
// from 63". Else empty.
std::string describe_pattern(std::span<const std::uint8_t> failed, const Shape& shape);

}  // namespace vkbench
