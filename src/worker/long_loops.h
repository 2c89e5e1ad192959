#pragma once

#include "worker/executable.h"

namespace vkbench {

// Whether an invocation might reach old lavapipe's cap on loops: a guess from the elements and the
// largest count that it is given.
bool may_loop_long(const Executable& executable);

}  // namespace vkbench
