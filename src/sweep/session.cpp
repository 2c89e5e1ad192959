#include "sweep/session.h"

#include <algorithm>

#include "base/error.h"

namespace vkbench {

Session::Session(SessionOptions options) : options_(std::move(options)) {
  start();
  facts_ = {device_.subgroup_size,
            device_.limits.invocations,
            device_.limits.shared_bytes,
            device_.limits.storage_bytes,
            device_.is_cpu(),
            std::make_shared<const DeviceFeatures>(device_.features)};
}

void Session::set_robust(bool robust) {
  if (std::exchange(robust_, robust) != robust) {
    worker_.reset();
  }
}

void Session::start() {
  if (worker_) {
    return;
  }
  const Stopwatch stopwatch(profile_.starting);
  worker_.emplace(memory_, options_.timeout_seconds);
  try {
    device_ = worker_->call(Open{options_.device, robust_});
  } catch (const WorkerLost& lost) {
    throw DeviceError("the Vulkan driver failed as it started: " + lost.cause);
  }
}

}  // namespace vkbench
