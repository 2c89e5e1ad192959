#include "sweep/session.h"

#include <algorithm>
#include <thread>

#include "base/error.h"

namespace vkbench {

Session::Session(SessionOptions options) : options_(std::move(options)) {
  open();
  facts_ = {device_.subgroup_size,
            device_.limits.invocations,
            device_.limits.shared_bytes,
            device_.limits.storage_bytes,
            device_.is_cpu(),
            std::make_shared<const DeviceFeatures>(device_.features),
            static_cast<std::int64_t>(device_.memory_bytes),
            device_.is_simulator(),
            device_.limits.groups[0],
            device_.id};
}

void Session::set_robust(bool robust) {
  if (std::exchange(robust_, robust) != robust && !device_.is_simulator()) {
    worker_.reset();
  }
}

// After a hang a GPU may be reset, and refuse to open until that is done.
void Session::start() {
  using namespace std::chrono_literals;
  for (auto pause = 250ms; !worker_; pause *= 3) {
    try {
      open();
    } catch (const DeviceError&) {
      worker_.reset();
      if (pause > 10s) {
        throw;
      }
      std::this_thread::sleep_for(pause);
    }
  }
}

void Session::open() {
  const Stopwatch stopwatch(profile_.starting);
  worker_.emplace(memory_, options_.timeout_seconds);
  try {
    const DeviceInfo opened =
        worker_->call(Open{options_.device, robust_, options_.timeout_seconds});
    // While one device is away, the default is another.
    if (!device_.name.empty() && opened.name != device_.name) {
      throw DeviceError(device_.name + " can no longer be opened");
    }
    device_ = opened;
  } catch (const WorkerLost& lost) {
    throw DeviceError("the Vulkan driver failed as it started: " + lost.cause);
  }
}

}  // namespace vkbench
