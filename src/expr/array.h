#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "expr/interval.h"
#include "expr/scratch.h"
#include "numerics/tensor.h"

namespace vkbench::tiles {

struct Range {
  std::int64_t start = 0;
  std::int64_t count = 0;
};

// Part of an array: a range along each axis.
using Box = std::vector<Range>;

// A tensor, a table or a temporary, as statements read and write it.
struct Array {
  std::string name;
  DType type = DType::f64;
  Shape shape;
  // A temporary has memory only while it is needed, and may have it for one slab at a time.
  bool is_temporary = false;
  std::byte* elements = nullptr;
  Range held;                        // The row-major positions that `elements` has.
  std::unique_ptr<Scratch> memory;   // Where `elements` isn't someone else's.
  std::optional<Interval> integers;  // Where its values are known to be whole.

  template <class Element = std::byte>
  Element* at(std::int64_t position) const {
    return reinterpret_cast<Element*>(elements + (position - held.start) * size_of(type));
  }
};

// What a tile holds of an element: a 64-bit integer keeps its bits, and all else becomes a double.
constexpr DType lane_type_of(DType type) { return is_wide_integer(type) ? DType::f64 : type; }

}  // namespace vkbench::tiles
