#pragma once

#include "report/comparison.h"

namespace vkbench {

// How far separate runs of the same code may differ: 0.01 is 1%.
class RunNoise {
 public:
  RunNoise(std::span<const Row> before, std::span<const Row> after, std::optional<double> given);

  double on_device_of(const Row& row) const;

 private:
  double gpu_;
  double cpu_;
};

Change judge(const Side& before, const Side& after, const CompareOptions& options,
             const RunNoise& noise);

}  // namespace vkbench
