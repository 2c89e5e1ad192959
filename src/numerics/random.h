#pragma once

#include <cstddef>
#include <cstdint>

namespace vkbench {

// With a call's place in its program and an element's index, this fixes each random number.
struct RandomKey {
  std::uint64_t seed = 0;
  std::uint64_t stream = 0;
};

// For each position, one of the 2^52 multiples of 2^-52 in [0, 1). `out` may be `positions`.
void random_fractions(RandomKey key, std::uint64_t call, const double* positions, double* out,
                      std::size_t count);

}  // namespace vkbench
