#pragma once

#include "protocol/messages.h"

namespace vkbench {

// Throws a CompileError.
Reflection reflection_of(const Reflect& request);

}  // namespace vkbench
