#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>
#include <span>
#include <vector>

#include "spec/variant.h"

namespace vkbench {

// Picks the variants to try from a space too large to enumerate. It fits a Gaussian process to the
// times so far, and tries those that it predicts fastest or knows least about (Srinivas et al.,
// "Gaussian Process Optimization in the Bandit Setting", 2010).
class Search {
 public:
  Search(std::span<const Variant> variants, std::uint64_t seed);

  // Places in `variants` that `tell` hasn't yet been told of.
  std::vector<std::size_t> next(std::size_t count);

  // With no time for a variant that failed.
  void tell(std::size_t variant, std::optional<double> time);

 private:
  struct Point {
    std::size_t kernel = 0;
    std::vector<double> place;  // For each tunable, its value's rank, from 0 to 1.
  };
  struct Result {
    std::size_t variant;
    double time;
  };

  double likeness(std::size_t a, std::size_t b) const;
  std::vector<std::size_t> candidates();
  std::vector<Result> evidence();

  std::vector<Point> points_;
  std::vector<std::size_t> untried_;
  std::vector<Result> results_;
  std::mt19937_64 random_;
};

}  // namespace vkbench
