#pragma once

#include "capture/module.h"

namespace vkbench::capture {

// A region, as the tensor that a spec makes of it.
struct Operand {
  recording::Region region;
  std::string name;
  DType type = DType::u8;
  std::string_view before;
  std::string_view after;     // Of one that is writable.
  std::uint64_t changed = 0;  // Elements.
  double typical = 0;         // The median magnitude of those.

  std::uint64_t count() const { return region.bytes / size_of(type); }
};

// One for each region, from the parts of a snapshot, which must outlive them.
std::vector<Operand> operands_of(const recording::Dispatch& dispatch, const Reflection& shader,
                                 std::span<const std::string> parts);

const Binding& binding_at(const Interface& interface, const Slot& slot);

}  // namespace vkbench::capture
