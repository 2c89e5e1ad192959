#include "worker/long_loops.h"

#include <algorithm>

namespace vkbench {

bool may_loop_long(const Executable& executable) {
  const auto& dispatches = executable.dispatches();
  constexpr double kCap = 65535;
  constexpr double kLoopsPerElement = 8;
  double elements = 0;
  for (const Resource* resource : executable.resources()) {
    elements =
        std::max(elements, static_cast<double>(element_count(resource->tensor().layout.shape)));
  }
  for (std::size_t index = 0; index < dispatches.size(); ++index) {
    const Pipeline& pipeline = dispatches[index].pipeline();
    double invocations = 1;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      invocations *= 1.0 * dispatches[index].groups()[axis] * pipeline.footprint().size[axis];
    }
    double count = 0;
    const auto consider = [&](const Value* value) {
      if (const auto* integer = std::get_if<std::int64_t>(value)) {
        count = std::max(count, static_cast<double>(*integer));
      }
    };
    for (const ConstantValue& constant : executable.job().launch.passes[index].constants) {
      consider(&constant.value);
    }
    for (const Argument& argument : executable.job().launch.passes[index].arguments) {
      for (const auto& value : argument.values) {
        consider(std::get_if<Value>(&value));
      }
    }
    const bool many_elements = elements / invocations * kLoopsPerElement >= kCap;
    const bool large_count = count >= kCap && (count > elements || count > invocations * kCap / 64);
    if (pipeline.interface().has_loops && invocations > 0 && (many_elements || large_count)) {
      return true;
    }
  }
  return false;
}

}  // namespace vkbench
