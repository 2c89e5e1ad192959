#pragma once

#include <span>
#include <string>
#include <vector>

#include "result/row.h"

namespace vkbench {

// How the problems of one operation were swept.
struct SweepShape {
  Fields fixed;                   // The params that have one value.
  std::string axis;               // The swept number with the most values, if there is one.
  std::vector<std::string> keys;  // What else it takes to tell the problems apart.
};

// Takes each problem's params, in the order in which they ran. A param that only follows others, as
// a default for `rows` may follow `cols`, is none of the three. `swept` may be empty.
SweepShape shape_of(const std::vector<Fields>& problems, std::span<const std::string> swept);

}  // namespace vkbench
