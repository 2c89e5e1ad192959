#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "launch/interface.h"
#include "shader/constant_folding.h"
#include "shader/module.h"

namespace vkbench::spirv {

// The value that a scalar constant is declared with, or its default.
std::uint64_t literal_bits(const Instruction& constant);

// The values that a module's integer and boolean constants take under one specialization.
class SpecializedConstants {
 public:
  SpecializedConstants(const Module& module, const Specialization& specialization);

  // Nothing where the value is undefined. A scalar is its own component 0.
  std::optional<Integer> component(std::uint32_t id, std::size_t index = 0) const;

 private:
  using Components = std::vector<std::optional<Integer>>;

  const Components& components(std::uint32_t id) const;
  Components evaluate(std::span<const std::uint32_t> operation, std::uint32_t width) const;

  std::unordered_map<std::uint32_t, Components> values_;
};

}  // namespace vkbench::spirv
