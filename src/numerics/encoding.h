#pragma once

#include <cstddef>
#include <span>

#include "numerics/dtype.h"

namespace vkbench {

// How a tensor's values are stored as bytes. Code outside this folder converts between counts of
// elements and of bytes only through it.
struct Encoding {
  DType type = DType::f32;

  // Throws a UserError where that doesn't fit 64 bits.
  std::size_t bytes_for(std::size_t elements) const;
  std::size_t elements_in(std::size_t bytes) const;  // Whole ones.
  double value_at(std::span<const std::byte> stored, std::size_t position) const;

  bool operator==(const Encoding&) const = default;
};

}  // namespace vkbench
