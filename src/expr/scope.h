#pragma once

#include <map>
#include <memory>
#include <string>

#include "launch/device_features.h"
#include "numerics/value.h"

namespace vkbench {

// The scalars that an expression can name. "device.is_cpu" is one name.
struct Scope : std::map<std::string, Value, std::less<>> {
  using map::map;

  // What `device.has` asks. Null stands for no device in particular, which has everything.
  std::shared_ptr<const DeviceFeatures> features;
};

}  // namespace vkbench
