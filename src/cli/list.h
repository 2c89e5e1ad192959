#pragma once

#include <string>

#include "spec/spec.h"

namespace vkbench {

// An operation's params, inputs and kernels, for help and for `list`.
std::string describe_spec(const Spec& spec);

}  // namespace vkbench
