#pragma once

namespace vkbench {

// The whole life of a worker process: answers its parent until that goes away.
[[noreturn]] void serve_as_worker();

}  // namespace vkbench
