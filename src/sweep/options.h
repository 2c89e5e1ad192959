#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "protocol/messages.h"
#include "sweep/sources.h"

namespace vkbench {

// Part `index` of `count`, from 0.
struct Shard {
  std::size_t index = 0;
  std::size_t count = 1;
};

// How many of its workgroups the simulator runs of each variant.
enum class Sanitize : std::uint8_t { off, sample, all };

struct RunOptions {
  std::vector<Override> overrides;
  std::vector<std::string> kernels;  // None means all.
  DataOptions data;
  CacheMode cache = CacheMode::cold;
  bool timed = true;
  Sanitize sanitize = Sanitize::sample;
  std::optional<double> tolerance_override;  // For the rows. The specs were loaded with it.
  bool time_wrong = false;
  std::optional<std::filesystem::path> save;
  Shard shard;

  // With a budget, a search picks the variants to try.
  std::optional<double> budget_seconds;
  std::optional<double> max_ulp;
  bool is_accurate_enough(double ulp) const { return !max_ulp || ulp <= *max_ulp; }

  // The command that repeats a row's failure on one input.
  std::function<std::string(const Spec&, const Row&, const std::string& input)> replay;
};

}  // namespace vkbench
