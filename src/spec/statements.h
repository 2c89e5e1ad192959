#pragma once

#include <string>
#include <vector>

#include "expr/expression.h"
#include "spec/tree.h"

namespace vkbench::spec {

Program read_statements(const Tree& value);

// Reports an unknown name before any problem is run. `tensors` are those readable from the start.
void check_names(const Program& program, std::vector<std::string> scalars,
                 std::vector<std::string> tensors);

}  // namespace vkbench::spec
