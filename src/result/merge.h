#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "result/csv.h"

namespace vkbench {

struct Merged {
  SavedResults results;
  std::size_t duplicates = 0;  // Copies of an earlier result, which were left out.
  // The variants that have two different results under the same conditions. Both are kept.
  std::vector<std::string> conflicts;
};

// Joins files in their order.
Merged merge_results(std::vector<SavedResults> files);

}  // namespace vkbench
