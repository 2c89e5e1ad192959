#pragma once

#include <filesystem>
#include <vector>

#include "spec/problem.h"

namespace vkbench {

// Reads --problems: a column for each param that it sets. It says which other columns it ignores.
std::vector<ProblemRow> read_problem_table(const std::filesystem::path& path, const Spec& spec);

}  // namespace vkbench
