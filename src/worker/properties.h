#pragma once

#include <span>
#include <vector>

#include "expr/evaluator.h"
#include "protocol/messages.h"

namespace vkbench {

// A finding for each of the case's properties that fails. `elements` has each tensor's, dense.
std::vector<Finding> check_properties(const Case& data, std::span<const Tensor> tensors,
                                      std::span<const std::span<std::byte>> elements);

}  // namespace vkbench
