#pragma once

#include <string>

#include "report/groups.h"

namespace vkbench {

// A run for each row, written by Google Benchmark's reporter so that its tools can read it.
std::string to_benchmark_json(const Rows& rows);

}  // namespace vkbench
