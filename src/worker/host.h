#pragma once

#include <functional>

#include "base/platform.h"
#include "worker/simulated_job.h"

namespace vkbench {

// The worker's side of the protocol, as far as it needs no driver: it compiles and simulates. Where
// the device is a simulator that is all there is.
class Host {
 public:
  Host(DeviceInfo device, double timeout_seconds, std::function<void(const Busy&)> report);

  const DeviceInfo& device() const { return device_; }
  SharedMemory& memory() { return memory_; }
  void report(const Busy& busy);
  std::vector<SpecializedPass> passes_of(const Launch& launch, std::span<const Tensor> tensors);

  // Gets each job that the device can run, by its place in the request, from many threads at once.
  using Build =
      std::function<void(std::size_t index, std::span<const SpecializedPass>, Preparation&)>;
  Prepare::Reply answer(const Prepare& request, const Build& build = {});
  // As in sim::Effort. It is called by one thread at a time.
  using StateBefore =
      std::function<std::vector<std::byte>(JobId, std::size_t pass, std::size_t buffer)>;
  Simulate::Reply answer(const Simulate& request, const StateBefore& state_before = {});
  HashShaders::Reply answer(const HashShaders& request);

 private:
  void for_each_at_once(const std::vector<JobId>& jobs,
                        const std::function<void(std::size_t)>& work);

  DeviceInfo device_;
  double timeout_seconds_;
  std::function<void(const Busy&)> report_;
  std::recursive_mutex reporting_;
  Busy in_hand_;
  SharedMemory memory_ = SharedMemory::of_parent();
  ShaderCache shaders_;
  ModuleCache modules_;
  std::vector<Tensor> tensors_;
  std::map<JobId, std::optional<SimulatedJob>> simulated_;
};

// Records a failure that is the variant's own. Any other ends the worker.
void attempt(Preparation& preparation, const std::function<void()>& step);

}  // namespace vkbench
