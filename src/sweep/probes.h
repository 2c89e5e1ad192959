#pragma once

#include <cstdint>

#include "sweep/session.h"

// What the harness measures about a device for its own use. Each probe is a spec in configs/probe/.
namespace vkbench {

// The variants of a copy that reads and writes this many bytes in all.
Prepare plan_copy(const Session& session, std::uint64_t bytes_moved, CacheMode cache);

// Whether the device silently ends long loops, as lavapipe 22 does.
bool caps_loops(const Session& session);

}  // namespace vkbench
