#include "sim/decode/decoder.h"

#include <algorithm>

#include "shader/old_toolchain.h"
#include "shader/source_map.h"
#include "shader/types.h"

namespace vkbench::sim {
namespace {

// Of a type. Sums and products of such counts can't overflow.
constexpr std::uint64_t kMostScalars = 1 << 30;
constexpr std::uint64_t kMostScalarsInValue = 1 << 16;

}  // namespace

void lacks(const std::string& what) { throw CannotSimulate("the simulator lacks " + what); }

Decoder::Decoder(const spirv::Module& module, const Target& target)
    : module_(module), target_(target), emitter_(module, target) {}

void Decoder::declare_type(const Instruction& declaration) {
  const auto operands = declaration.operands;
  Type made{declaration.op};
  const auto holds = [&](std::uint64_t length) {
    const Type& element = type(operands[0]);
    made = {made.op,
            element.scalar,
            operands[0],
            length,
            {},
            std::min(length, kMostScalars) * element.scalars,
            element.widest};
  };
  switch (static_cast<std::uint32_t>(declaration.op)) {
    case spv::OpTypeBool:
    case spv::OpTypeInt:
    case spv::OpTypeFloat:
    case spv::OpTypePointer:
    case spv::OpTypeForwardPointer: {
      const Id id = declaration.op == spv::OpTypeForwardPointer ? operands[0] : declaration.result;
      const std::optional<ScalarType> scalar = spirv::scalar_type_of(module_, id);
      if (scalar && scalar->bytes > 0) {
        const Instruction& full = module_.definition(id);
        types_[id] = {.op = full.op,
                      .scalar = *scalar,
                      .element = full.op == spv::OpTypePointer ? full.operands[1] : 0,
                      .scalars = 1,
                      .widest = scalar->bytes};
      }
      return;
    }
    case spv::OpTypeVector:
    case spv::OpTypeMatrix:
      holds(operands[1]);
      break;
    case spv::OpTypeArray:
      holds(constant(operands[1]));
      break;
    case spv::OpTypeRuntimeArray:
      holds(0);
      break;
    case spv::OpTypeStruct:
      made.members = operands;
      for (const Id member : operands) {
        made.scalars += type(member).scalars;
        made.widest = std::max(made.widest, type(member).widest);
      }
      break;
    case spirv::kOpTypeCooperativeMatrix: {
      const auto rows = static_cast<std::uint32_t>(constant(operands[2]));
      const auto columns = static_cast<std::uint32_t>(constant(operands[3]));
      const std::uint64_t elements = std::uint64_t{rows} * columns;
      if (constant(operands[1]) != spv::ScopeSubgroup || elements == 0 ||
          elements % target_.subgroup_size != 0) {
        lacks("cooperative matrices that span a workgroup, or that don't fill a subgroup");
      }
      holds(elements / target_.subgroup_size);
      std::tie(made.rows, made.columns) = std::tie(rows, columns);
      break;
    }
    default:
      break;
  }
  made.scalars = std::min(made.scalars, kMostScalars);
  types_[declaration.result] = made;
}

const Type& Decoder::type(Id id) const {
  const auto found = types_.find(id);
  if (found == types_.end()) {
    lacks("a type of this shader's, " + spirv::name_of(module_.definition(id).op));
  }
  return found->second;
}

std::vector<ScalarType> Decoder::scalar_types(Id id) const {
  const Type& whole = type(id);
  if (whole.scalars > kMostScalarsInValue) {
    throw CannotSimulate("the shader has a value that is too large to simulate");
  }
  if (whole.members.empty() && whole.op != spv::OpTypeArray) {
    return {whole.scalars, whole.scalar};
  }
  std::vector<ScalarType> types;
  for (const Leaf& leaf : leaves_of(*this, {.type = id, .pitch = 1})) {
    types.push_back(leaf.type);
  }
  return types;
}

Scalars Decoder::scalars(Id id) {
  const auto found = values_.find(id);
  if (found == values_.end()) {
    lacks(spirv::name_of(module_.definition(id).op) + " as an operand");
  }
  const auto* scalars = std::get_if<Scalars>(&found->second);
  // Moving scalars about takes no steps, so their limit wouldn't bound it.
  if ((scalars_handled_ += scalars != nullptr ? scalars->size() + 1 : 1) >
      std::size_t{16} * kMostSteps) {
    throw CannotSimulate("the shader is too long to simulate, with its calls inlined");
  }
  return scalars != nullptr ? *scalars
                            : Scalars{address_of(*this, std::get<Pointer>(found->second))};
}

std::uint64_t Decoder::constant(Id id) {
  const std::optional<std::uint64_t> value = scalar(id).constant();
  if (!value) {
    lacks("a length, scope or layout that isn't constant");
  }
  return *value;
}

Pointer Decoder::pointer(Id id) {
  const auto found = values_.find(id);
  if (found != values_.end() && std::holds_alternative<Pointer>(found->second)) {
    return std::get<Pointer>(found->second);
  }
  const Instruction& of = module_.definition(type_id_of(id));
  if (of.op != spv::OpTypePointer || of.operands[0] != spv::StorageClassPhysicalStorageBuffer) {
    lacks("variable pointers");
  }
  return {kByAddress, {type_of(id).element}, {{scalar(id), {}}}};
}

void Decoder::define(const Instruction& instruction, Scalars scalars) {
  const std::vector<ScalarType> types = scalar_types(instruction.type);
  const auto fits = [](const Scalar& scalar, ScalarType of) {
    return scalar.type.bytes == of.bytes;
  };
  if (!std::ranges::equal(scalars, types, fits)) {
    lacks("this form of " + spirv::name_of(instruction.op));
  }
  for (std::size_t i = 0; i < types.size(); ++i) {
    scalars[i].type = types[i];
  }
  values_[instruction.result] = std::move(scalars);
}

void Decoder::define_as(Id id, Id same) {
  if (!values_.contains(same)) {
    lacks(spirv::name_of(module_.definition(same).op) + " as an operand");
  }
  values_[id] = std::variant(values_.at(same));
}

}  // namespace vkbench::sim
