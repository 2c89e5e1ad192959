#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "launch/device_info.h"

namespace vkbench {

struct Context;

// Throws a DeviceError where there is no loader or no driver.
std::vector<DeviceInfo> list_devices();

// An open device with one compute queue. It must outlive all that is made from it.
class Device {
 public:
  // Robust buffer access is a property of the whole device in core Vulkan.
  Device(const std::string& wanted, bool robust);
  ~Device();

  const DeviceInfo& info() const;
  double seconds_to_warm() const;  // See Activity.
  const Context& context() const { return *context_; }

 private:
  std::unique_ptr<Context> context_;
};

}  // namespace vkbench
