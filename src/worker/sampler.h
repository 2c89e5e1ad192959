#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "protocol/messages.h"

namespace vkbench {

struct Contender {
  enum class Role : std::uint8_t {
    candidate,  // Dropped once it clearly trails the best candidate.
    anchor,     // A candidate that is always measured in full.
    unranked,   // Measured in full, and no rival to any other.
    baseline,   // Competes only with other baselines.
  };
  // Runs it so many times in a row, and gives the microseconds that they took together.
  std::function<double(std::uint32_t runs)> sample;
  std::uint32_t max_runs = 1;
  Role role = Role::candidate;
};

struct SamplingPolicy {
  double warm_up_us = 0;          // For all together.
  double sample_us = 0;           // Long enough to drown the timestamps' own cost.
  double cap_us = 0;              // For each contender.
  std::optional<double> best_us;  // Of candidates measured earlier.
};

// Takes one sample of each in turn, so that a change in the device's speed hits all alike, until
// each median is known within 0.5%, clearly loses, or has used up its time.
std::vector<Measurement> sample_in_rounds(std::span<const Contender> contenders,
                                          const SamplingPolicy& policy);

}  // namespace vkbench
