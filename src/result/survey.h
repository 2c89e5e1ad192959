#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "result/row.h"

namespace vkbench {

// The errors over inputs of one sign and exponent. Zero and the subnormals make one binade; each
// infinity and each sign's NaNs make one too.
struct Binade {
  double low = 0;  // The least and greatest inputs tried.
  double high = 0;
  std::uint64_t count = 0;
  std::uint64_t finite_count = 0;  // Inputs whose error is finite: those that the mean is over.
  double max_ulp = 0;
  double mean_ulp = 0;
  double worst_input = 0;
  double worst_got = 0;
  double worst_expected = 0;
  std::uint64_t failures = 0;  // Out of tolerance.
  std::uint64_t wrong_specials = 0;
  double failing_low = 0;  // The least and greatest inputs that fail, if any does.
  double failing_high = 0;
};

// Neighbouring binades as one. The list may not be empty.
Binade joined(const Binade& a, const Binade& b);
Binade total_of(const std::vector<Binade>& binades);

// What `vkbench accuracy` finds for one variant.
struct Survey {
  Row row;                      // Its identity, verdict and overall error; untimed.
  std::vector<Binade> binades;  // In rising order, with the NaNs last.
};

}  // namespace vkbench
