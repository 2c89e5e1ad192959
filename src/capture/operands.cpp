#include "capture/operands.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "expr/expression.h"
#include "numerics/npy_header.h"
#include "numerics/statistics.h"
#include "spec/names.h"

namespace vkbench::capture {
namespace {

// A buffer is bytes to a shader, so the type matters only to a tolerance and to readers.
DType type_for(std::optional<ScalarType> element, std::uint64_t bytes) {
  const std::optional<DType> type = element ? parse_dtype(name_of(*element)) : std::nullopt;
  return type && numpy_has(*type) && bytes % size_of(*type) == 0 ? *type : DType::u8;
}

void measure_changes(Operand& operand) {
  constexpr std::uint64_t kMostSamples = 1 << 16;
  const std::size_t size = size_of(operand.type);
  const auto for_changed = [&](const auto& visit) {
    for (std::size_t at = 0; at < operand.count(); ++at) {
      if (operand.before.substr(at * size, size) != operand.after.substr(at * size, size)) {
        visit(at);
      }
    }
  };
  for_changed([&](std::size_t) { ++operand.changed; });

  std::vector<double> sizes;
  const std::uint64_t step =
      (operand.changed > 0 ? operand.changed : operand.count()) / kMostSamples + 1;
  auto sample = [&, seen = std::uint64_t{0}](std::size_t at) mutable {
    if (seen++ % step == 0) {
      const auto value = static_cast<double>(
          Encoding{operand.type}.value_at(std::as_bytes(std::span(operand.after)), at));
      if (std::isnormal(value)) {
        sizes.push_back(std::abs(value));
      }
    }
  };
  for_changed(std::ref(sample));
  // A dispatch may have written what was there already.
  for (std::size_t at = 0; operand.changed == 0 && at < operand.count(); ++at) {
    sample(at);
  }
  operand.typical = sizes.empty() ? 0 : estimate_median(sizes).median;
}

std::string name_for(const Binding& binding) {
  const std::string name = binding.names.empty() ? "" : snake_case(binding.names.front());
  return spec::is_identifier(name) ? name
         : binding.set == 0        ? fmt::format("binding{}", binding.binding)
                                   : fmt::format("binding{}_{}", binding.set, binding.binding);
}

}  // namespace

const Binding& binding_at(const Interface& interface, const Slot& slot) {
  return *std::ranges::find(interface.bindings, slot, [](const Binding& each) {
    return Slot{each.set, each.binding};
  });
}

std::vector<Operand> operands_of(const recording::Dispatch& dispatch, const Reflection& shader,
                                 std::span<const std::string> parts) {
  std::vector<Operand> operands;
  std::vector<std::string> taken{"i", "j", "ok", "slack", "is_exact", "allowed"};
  auto part = parts.begin();
  for (const recording::Region& region : dispatch.regions) {
    // What is stored in it says most about it.
    const Binding* lead = nullptr;
    for (const recording::Descriptor& descriptor : dispatch.descriptors) {
      const Binding& binding = binding_at(shader.interface, descriptor.slot);
      if (descriptor.region == operands.size() &&
          (lead == nullptr || binding.writable > lead->writable)) {
        lead = &binding;
      }
    }
    const bool is_pointed_at =
        std::ranges::count(dispatch.pointers, operands.size(), &recording::Pointer::region) > 0;
    const auto element = region.format ? region.format->component
                         : lead == nullptr || (is_pointed_at && shader.habits.pointee)
                             ? shader.habits.pointee
                             : lead->element;
    Operand& operand =
        operands.emplace_back(Operand{region, lead != nullptr ? name_for(*lead) : "memory",
                                      type_for(element, region.bytes), *part++});
    const std::string stem = operand.name;
    for (int suffix = 2; is_reserved_name(operand.name) || contains(taken, operand.name) ||
                         operand.name.ends_with("_before") || operand.name.ends_with("_after");
         ++suffix) {
      operand.name = fmt::format("{}_{}", stem, suffix);
    }
    taken.push_back(operand.name);
    if (region.is_writable) {
      operand.after = *part++;
      measure_changes(operand);
    }
  }
  return operands;
}

}  // namespace vkbench::capture
