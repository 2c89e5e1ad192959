#pragma once

#include <string>
#include <vector>

#include "expr/terms.h"

namespace vkbench::tiles {

void check_rank(const std::string& name, std::size_t rank, std::size_t given,
                const Location& where);

// `name[indices]`, with a fault for each index that isn't known to be whole and in range.
Term read_element(Graph& graph, const std::string& name, const TensorView& view,
                  const std::vector<Term>& indices, const Location& where);

}  // namespace vkbench::tiles
