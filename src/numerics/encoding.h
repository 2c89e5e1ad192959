#pragma once

#include <cstddef>
#include <span>

#include "numerics/dtype.h"

namespace vkbench {

// How a tensor's values are stored as bytes. Code outside this folder converts between counts of
// elements and of bytes only through it.
struct Encoding {
  DType type = DType::f32;
  // Where there is one, `type` is u8, and the elements that are counted here are the blocks' bytes.
  std::optional<BlockType> block;

  // Of the values that statements see.
  DType value_type() const { return block ? DType::f32 : type; }

  // Throws a UserError where that doesn't fit 64 bits.
  std::size_t bytes_for(std::size_t elements) const;
  std::size_t elements_in(std::size_t bytes) const;  // Whole ones.
  long double value_at(std::span<const std::byte> stored, std::size_t position) const;

  bool operator==(const Encoding&) const = default;
};

}  // namespace vkbench
