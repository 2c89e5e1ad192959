#include "shader/specialized.h"

#include <algorithm>

#include "shader/types.h"

namespace vkbench::spirv {

std::uint64_t literal_bits(const Instruction& constant) {
  std::uint64_t bits =
      constant.op == spv::OpConstantTrue || constant.op == spv::OpSpecConstantTrue ? 1 : 0;
  for (std::size_t word = 0; word < std::min<std::size_t>(constant.operands.size(), 2); ++word) {
    bits |= std::uint64_t{constant.operands[word]} << 32 * word;
  }
  return bits;
}

SpecializedConstants::SpecializedConstants(const Module& module,
                                           const Specialization& specialization) {
  for (const Instruction& constant : module.declarations()) {
    const auto& [op, type, id, rest, position, end] = constant;
    if (op < spv::OpConstantTrue || op > spv::OpSpecConstantOp) {
      continue;
    }
    const std::optional<ScalarType> scalar = scalar_type_of(module, type);
    if (!scalar || scalar->is_float()) {
      continue;
    }
    const std::uint32_t width = scalar->kind == ScalarType::Kind::boolean ? 1 : 8 * scalar->bytes;
    Components value;
    if (op == spv::OpSpecConstantOp) {
      value = evaluate(rest, width);
    } else if (op == spv::OpConstantComposite || op == spv::OpSpecConstantComposite) {
      for (const std::uint32_t part : rest) {
        value.push_back(component(part));
      }
    } else {
      const std::uint64_t bits = literal_bits(constant);
      const auto number = module.decoration(id, spv::DecorationSpecId);
      const bool given = number && specialization.contains(*number);
      value = {Integer::wrapped(given ? specialization.at(*number) : bits, width)};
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
