#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "gpu/device_info.h"

namespace vkbench {

struct Context;

// Throws a DeviceError where there is no loader or no driver.
std::vector<DeviceInfo> list_devices();

// The place in `devices` of the one with this number or this in its name; for an empty `wanted`,
// of the most preferred kind. Throws a DeviceError if that one isn't there or isn't usable.
std::size_t choose_device(const std::vector<DeviceInfo>& devices, const std::string& wanted);

// An open device with one compute queue. It must outlive all that is made from it.
class Device {
 public:
  // Robust buffer access is a property of the whole device in core Vulkan.
  Device(const std::string& wanted, bool robust);
  ~Device();

  const DeviceInfo& info() const;
  const Context& context() const { return *context_; }

 private:
  std::unique_ptr<Context> context_;
};

}  // namespace vkbench
