#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/stopwatch.h"
#include "spec/problem.h"
#include "sweep/worker_process.h"

namespace vkbench {

// Where a run's time went, in seconds.
struct Profile {
  double starting = 0;
  double references = 0;
  double building = 0;
  double simulating = 0;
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
  const DeviceFacts& facts() const { return facts_; }
  SharedMemory& memory() { return memory_; }
  Profile& profile() { return profile_; }
  std::uint64_t next_case_id() { return ++last_case_id_; }

  // A change takes a new worker.
  void set_robust(bool robust);

  // After a WorkerLost the next call starts a new worker, with no batch.
  template <class Asked>
  typename Asked::Reply call(const Asked& request, double& seconds) {
    start();
    const Stopwatch stopwatch(seconds);
    try {
      return worker_->call(request);
    } catch (const WorkerLost&) {
      worker_.reset();
      throw;
    }
  }

 private:
  void start();
  void open();

  SessionOptions options_;
  bool robust_ = false;
  SharedMemory memory_ = SharedMemory::create();
  std::optional<WorkerProcess> worker_;
  DeviceInfo device_;
  DeviceFacts facts_;
  Profile profile_;
  std::uint64_t last_case_id_ = 0;
};

}  // namespace vkbench
