#include "shader/specialized.h"

namespace vkbench::spirv {

SpecializedConstants::SpecializedConstants(const std::vector<Instruction>& declarations,
                                           const Specialization& specialization) {
  std::unordered_map<std::uint32_t, std::uint64_t> given;
  std::unordered_map<std::uint32_t, std::uint32_t> widths;  // Of integer and boolean types.
  for (const auto& [op, operands, position] : declarations) {
    if (op == spv::OpDecorate && operands[1] == spv::DecorationSpecId &&
        specialization.contains(operands[2])) {
      given[operands[0]] = specialization.at(operands[2]);
    } else if (op == spv::OpTypeBool || op == spv::OpTypeInt) {
      widths[operands[0]] = op == spv::OpTypeBool ? 1 : operands[1];
    } else if (op == spv::OpTypeVector && widths.contains(operands[1])) {
      widths[operands[0]] = widths.at(operands[1]);
    }
    if (op < spv::OpConstantTrue || op > spv::OpSpecConstantOp || !widths.contains(operands[0])) {
      continue;
    }
    const std::uint32_t width = widths.at(operands[0]);
    const std::uint32_t id = operands[1];
    const auto rest = operands.subspan(2);
    Components value;
    if (op == spv::OpSpecConstantOp) {
      value = evaluate(rest, width);
    } else if (op == spv::OpConstantComposite || op == spv::OpSpecConstantComposite) {
      for (const std::uint32_t part : rest) {
        value.push_back(component(part));
      }
    } else {
      std::uint64_t bits = op == spv::OpConstantTrue || op == spv::OpSpecConstantTrue ? 1 : 0;
      for (std::size_t word = 0; word < rest.size(); ++word) {
        bits |= std::uint64_t{rest[word]} << 32 * word;
      }
      value = {Integer::wrapped(given.contains(id) ? given.at(id) : bits, width)};
    }
    values_[id] = std::move(value);
  }
}

const SpecializedConstants::Components& SpecializedConstants::components(std::uint32_t id) const {
  static const Components undefined;
  const auto found = values_.find(id);
  return found == values_.end() ? undefined : found->second;
}

std::optional<Integer> SpecializedConstants::component(std::uint32_t id, std::size_t index) const {
  const Components& value = components(id);
  index = value.size() == 1 ? 0 : index;
  return index < value.size() ? value[index] : std::nullopt;
}

SpecializedConstants::Components SpecializedConstants::evaluate(
    std::span<const std::uint32_t> operation, std::uint32_t width) const {
  const auto op = static_cast<spv::Op>(operation[0]);
  const auto operands = operation.subspan(1);
  if (op == spv::OpCompositeExtract) {
    return {component(operands.front(), operands.back())};
  }
  Components result;
  for (std::size_t i = 0; i < components(operands.back()).size(); ++i) {
    const auto first = component(operands.front(), i);
    const auto last = component(operands.back(), i);
    std::optional<Integer>& value = result.emplace_back();
    if (first && op == spv::OpSelect) {
      value = first->bits != 0 ? component(operands[1], i) : last;
    } else if (const auto bits = first && last ? fold(op, *first, *last) : std::nullopt) {
      value = Integer::wrapped(*bits, width);
    }
  }
  return result;
}

}  // namespace vkbench::spirv
