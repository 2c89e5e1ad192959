#pragma once

#include "report/comparison.h"

namespace vkbench {

// How far separate runs of the same code may differ on the row's device: 0.01 is 1%.
double noise_between_runs(const Row& row);

// Whether every input of `after` was one of `before`. If not, a larger error proves nothing.
bool has_no_new_inputs(const Row& before, const Row& after);

Change judge(const Side& before, const Side& after, const CompareOptions& options);

}  // namespace vkbench
