#pragma once

#include <cstdint>
#include <optional>
#include <spirv/unified1/spirv.hpp>

namespace vkbench::spirv {

// An integer or boolean constant. The bits above its width are zero.
struct Integer {
  std::uint64_t bits = 0;
  std::uint32_t width = 32;

  static Integer wrapped(std::uint64_t bits, std::uint32_t width);
  std::int64_t as_signed() const;
};

// One component of an OpSpecConstantOp, with `b` unused by a unary one. There is none
// for a division by zero or an operation on reals. The folding in SPIRV-Tools would need the module
// parsed again for every variant, and leaves other widths than 32 bits alone.
std::optional<std::uint64_t> fold(spv::Op op, Integer a, Integer b);

}  // namespace vkbench::spirv
