#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "worker/host.h"
#include "worker/timer.h"
#include "worker/validator.h"

namespace vkbench {

// The worker's side of the protocol, on a Vulkan device.
class DeviceHost {
 public:
  DeviceHost(const Open& request, std::function<void(const Busy&)> report);

  const DeviceInfo& device() const { return device_.info(); }

  Prepare::Reply answer(const Prepare& request);
  Simulate::Reply answer(const Simulate& request);
  Validate::Reply answer(const Validate& request);
  Repeat::Reply answer(const Repeat& request);
  Time::Reply answer(const Time& request);
  HashShaders::Reply answer(const HashShaders& request) { return host_.answer(request); }

 private:
  // A problem's buffers, and the variants that are bound to them.
  struct Stage {
    Stage(const Device& device, const Prepare& request, std::optional<Buffer>& flush_buffer)
        : workspace(device, request), timer(device, workspace, flush_buffer) {}
    Workspace workspace;
    Timer timer;
    Executables executables;
  };

  Pipelines build(std::span<const SpecializedPass> passes);

  std::unique_ptr<Stage> stage_copy(const Prepare& request);
  Contender announced(Contender contender, JobId job, Contender::Role role);

  Device device_;
  Host host_;
  Transfer transfer_{device_};
  Guards guards_{device_, transfer_};
  Memo<std::tuple<std::shared_ptr<const Shader>, Specialization, std::optional<std::int64_t>,
                  std::vector<std::uint32_t>>,
       Pipeline>
      pipelines_;
  std::optional<Buffer> flush_buffer_;
  std::unique_ptr<Stage> stage_;
  std::optional<Runner> runner_;
  std::optional<Validator> validator_;
};

}  // namespace vkbench
