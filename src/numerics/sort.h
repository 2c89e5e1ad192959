#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "numerics/dtype.h"

namespace vkbench {

struct Ranked {
  std::uint64_t key;
  std::int64_t place;  // In the unsorted elements.
};

// Of f64, i64 or u64 elements, from the least. Equal ones keep their order, and NaN comes last.
std::vector<Ranked> sorted_places(DType type, std::span<const std::byte> elements);

}  // namespace vkbench
