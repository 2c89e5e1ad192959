#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/platform.h"
#include "run/protocol.h"
#include "run/stopwatch.h"

namespace vkbench {

// The worker crashed, hung or lost its device. The next call starts a new one, with no batch.
struct WorkerLost {
  std::vector<JobId> suspects;
  std::string cause;
};

// Where a run's time went, in seconds.
struct Profile {
  double starting = 0;
  double references = 0;
  double building = 0;
  double validating = 0;
  double timing = 0;
};

struct SessionOptions {
  std::string device;
  double timeout_seconds = 30;  // For any one step of one variant.
};

// The main process's hold on a device: a worker process, replaced whenever it is lost, and the
// memory that the two share.
class Session {
 public:
  explicit Session(SessionOptions options);

  const SessionOptions& options() const { return options_; }
  const DeviceInfo& device() const { return device_; }
  DeviceFacts facts() const;
  SharedMemory& memory() { return memory_; }
  Profile& profile() { return profile_; }
  std::uint64_t next_case_id() { return ++last_case_id_; }

  // A change takes a new worker.
  void set_robust(bool robust);

  template <class Asked>
  typename Asked::Reply call(const Asked& request, double& seconds) {
    start();
    const Stopwatch stopwatch(seconds);
    return std::get<typename Asked::Reply>(exchange(request));
  }

 private:
  void start();
  Event exchange(const Request& request);

  SessionOptions options_;
  bool robust_ = false;
  SharedMemory memory_ = SharedMemory::create();
  std::optional<ChildProcess> worker_;
  DeviceInfo device_;
  Profile profile_;
  std::uint64_t last_case_id_ = 0;
};

}  // namespace vkbench
