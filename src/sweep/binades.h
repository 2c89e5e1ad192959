#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "numerics/dtype.h"

namespace vkbench {

// Which of a type's bit patterns to try.
struct PatternChoice {
  std::optional<std::pair<double, double>> range;  // Inclusive.
  std::optional<std::uint64_t> sample;             // About this many.
  std::uint64_t seed = 0;
};

// Patterns from one binade, in rising order of bits.
struct Patterns {
  std::uint64_t first = 0;
  std::uint64_t span = 0;   // They lie in [first, first + span).
  std::uint64_t count = 0;  // With fewer than `span`: both ends, and one from each stretch between.
  std::uint64_t seed = 0;

  std::uint64_t at(std::uint64_t index) const;
};

// In rising order of value, with the NaNs last. An integer type is cut into equal runs.
std::vector<Patterns> binades_of(DType type, const PatternChoice& choice);

}  // namespace vkbench
