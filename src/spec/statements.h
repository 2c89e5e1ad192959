#pragma once

#include <string>
#include <vector>

#include "expr/expression.h"
#include "spec/names.h"

namespace vkbench::spec {

Program read_statements(const Tree& value, const Names& names);

struct Readable {
  std::vector<std::string> scalars;
  std::vector<std::string> tensors;
};

// Reports an unknown name before any problem is run. Returns what a later program can read.
Readable check_names(const Program& program, Readable readable);

}  // namespace vkbench::spec
