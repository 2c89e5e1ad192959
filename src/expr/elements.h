#pragma once

#include <string>
#include <vector>

#include "expr/terms.h"

namespace vkbench::tiles {

// `name[indices]`, with a fault for each index that isn't known to be whole and in range.
Term read_element(Graph& graph, const std::string& name, const Array& array,
                  const std::vector<Term>& indices, const Location& where);

}  // namespace vkbench::tiles
