#pragma once

#include "expr/workload.h"

namespace vkbench::tiles {

// Takes the sorts, running totals and matrix products out of a statement, and adds a job for each.
// Gives the statement that reads their results in their place.
Statement hoist(const Statement& statement, const Shape& shape, Workload& workload);

}  // namespace vkbench::tiles
