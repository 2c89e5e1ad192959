#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "launch/device_features.h"
#include "numerics/tensor.h"
#include "numerics/value.h"

namespace vkbench {

// A `let` that is a list of numbers, or of such lists.
struct Table {
  Shape shape;
  std::vector<Value> values;  // Row-major.
};

// The scalars that an expression can name. "device.is_cpu" is one name.
struct Scope : std::map<std::string, Value, std::less<>> {
  using map::map;

  std::map<std::string, std::shared_ptr<const Table>, std::less<>> tables;
  // What `device.has` asks. Null stands for no device in particular, which has everything.
  std::shared_ptr<const DeviceFeatures> features;
};

}  // namespace vkbench
