#pragma once

#include <string>

#include "spec/spec.h"
#include "sweep/session.h"

namespace vkbench {

// An operation's params, inputs and kernels, for help and for `list`.
std::string describe_spec(const Spec& spec, const SessionOptions& options);

}  // namespace vkbench
