#pragma once

#include <cstdint>
#include <span>

#include "numerics/tensor.h"
#include "result/finding.h"

namespace vkbench {

// Where the failed elements lie, along each axis on which that is plain.
std::vector<AxisPattern> find_pattern(std::span<const std::uint8_t> failed, const Shape& shape);

}  // namespace vkbench
