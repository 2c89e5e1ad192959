#pragma once

#include "base/platform.h"
#include "protocol/messages.h"

namespace vkbench {

// The worker crashed, hung or lost its device, and is gone.
struct WorkerLost {
  std::vector<JobId> suspects;
  FaultKind kind = FaultKind::crash;
  std::string cause;
};

// One life of the worker.
class WorkerProcess {
 public:
  // The timeout is for any one step of one variant.
  WorkerProcess(const SharedMemory& memory, double timeout_seconds);

  // Throws WorkerLost, or the worker's own UserError or DeviceError.
  template <class Asked>
  typename Asked::Reply call(const Asked& request) {
    return std::get<typename Asked::Reply>(exchange(request));
  }

 private:
  Event exchange(const Request& request);

  ChildProcess child_;
  double timeout_seconds_;
};

// Asks a worker of its own, which opens no device.
template <class Asked>
typename Asked::Reply ask_worker(const Asked& request) {
  constexpr double kTimeoutSeconds = 30;
  return WorkerProcess(SharedMemory::create(), kTimeoutSeconds).call(request);
}

}  // namespace vkbench
