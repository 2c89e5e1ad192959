#pragma once

#include <functional>
#include <memory>

#include <optional>
#include <vector>

#include "base/platform.h"
#include "worker/builder.h"
#include "worker/timer.h"
#include "worker/validator.h"

namespace vkbench {

// The worker's side of the protocol, once its device is open.
class BatchHost {
 public:
  BatchHost(const Open& request, std::function<void(const Busy&)> report);

  const DeviceInfo& device() const { return device_.info(); }

  Prepare::Reply answer(const Prepare& request);
  Validate::Reply answer(const Validate& request);
  Repeat::Reply answer(const Repeat& request);
  Time::Reply answer(const Time& request);
  HashShaders::Reply answer(const HashShaders& request);

 private:
  // A problem's buffers, and the variants that are bound to them.
  struct Stage {
    Stage(const Device& device, const Prepare& request, std::optional<Buffer>& flush_buffer)
        : workspace(device, request), timer(device, workspace, flush_buffer) {}
    Workspace workspace;
    Timer timer;
    Executables executables;
  };

  void for_each_at_once(const std::vector<Job>& jobs, const std::function<void(std::size_t)>& work);

  std::unique_ptr<Stage> stage_copy(const Prepare& request);
  Contender announced(Contender contender, JobId job, Contender::Role role) const;

  std::function<void(const Busy&)> report_;
  SharedMemory memory_ = SharedMemory::of_parent();
  Device device_;
  Transfer transfer_{device_};
  Guards guards_{device_, transfer_};
  Builder builder_{device_};
  std::optional<Buffer> flush_buffer_;
  std::unique_ptr<Stage> stage_;
  std::optional<Runner> runner_;
  std::optional<Validator> validator_;
};

}  // namespace vkbench
