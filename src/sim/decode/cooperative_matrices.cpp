// Each lane holds its share of a matrix as plain scalars, so arithmetic on elements needs nothing
// here. step::MatrixProduct says which elements those are.
#include "shader/old_toolchain.h"
#include "sim/decode/decoder.h"

namespace vkbench::sim {
namespace {

// Where each of a lane's elements lies. `operands` start at the layout.
std::vector<Pointer> elements_at(Decoder& decoder, const Type& matrix, Id start,
                                 std::span<const std::uint32_t> operands) {
  constexpr std::uint64_t kColumnMajor = 1;
  const std::uint64_t layout = decoder.constant(operands[0]);
  Pointer first = decoder.pointer(start);
  const Type& pointee = decoder.type(first.place.type);
  if (layout > kColumnMajor || operands.size() < 2) {
    lacks("this layout of a cooperative matrix");
  }
  // The matrix may be of a narrower type than its array.
  if (first.place.pitch != 0) {
    Variable& variable = decoder.emitter().program().variables.at(first.variable);
    variable.cell = std::min(variable.cell, matrix.scalar.bytes);
    if (std::exchange(first.place.pitch, 0) != pointee.scalar.bytes) {
      lacks("cooperative matrices in a shared struct of mixed types");
    }
  }
  first.place.cooperative = true;
  const Scalar stride = decoder.scalar(operands[1]).with_sign(false).to(kU32);
  std::vector<Pointer> elements(matrix.length, first);
  for (std::uint64_t index = 0; index < matrix.length; ++index) {
    const Scalar element =
        decoder.number((index + 1) * decoder.target().subgroup_size - 1) - decoder.lane();
    const Scalar row = element / decoder.number(matrix.columns);
    const Scalar column = element % decoder.number(matrix.columns);
    advance(elements[index], (layout == kColumnMajor ? column : row) * stride,
            static_cast<std::int64_t>(pointee.scalars * pointee.scalar.bytes));
    advance(elements[index], layout == kColumnMajor ? row : column, matrix.scalar.bytes);
  }
  return elements;
}

// An alignment among them is the whole matrix's, and says nothing of one element's.
std::array<std::uint32_t, 1> memory_operands(std::span<const std::uint32_t> operands,
                                             std::size_t at) {
  return {at < operands.size() ? operands[at] & ~std::uint32_t{spv::MemoryAccessAlignedMask} : 0};
}

Scalars multiply_and_add(Decoder& decoder, const Instruction& instruction) {
  constexpr std::uint32_t kSaturates = 0x10;  // Below it, a bit for each operand that is signed.
  const auto operands = instruction.operands;
  const std::uint32_t flags = operands.size() > 3 ? operands[3] : 0;
  const Type& result = decoder.type(instruction.type);
  const ScalarType wide = result.scalar.is_float() ? kF32 : kI32;
  const step::MatrixProduct product{result.rows, result.columns,
                                    decoder.type_of(operands[0]).columns, wide == kI32,
                                    (flags & kSaturates) != 0};
  Step step{product};
  for (std::uint32_t matrix = 0; matrix < 3; ++matrix) {
    for (const Scalar& element : decoder.scalars(operands[matrix])) {
      step.in.push_back(
          (element.type.is_float() ? element : element.with_sign((flags >> matrix & 1U) != 0))
              .to(wide)
              .held);
    }
  }
  const std::uint64_t elements =
      std::uint64_t{product.m} * (product.k + product.n) + std::uint64_t{product.k} * product.n;
  if (result.scalar.bytes > 4 || step.in.size() * decoder.target().subgroup_size != elements) {
    lacks("this product of cooperative matrices");
  }
  Scalars sums;
  while (sums.size() < result.length) {
    sums.push_back(
        {&decoder.emitter(), step.out.emplace_back(decoder.emitter().temporary(false)), wide});
  }
  decoder.emitter().add(std::move(step));
  for (Scalar& sum : sums) {
    sum = sum.to(result.scalar);
  }
  return sums;
}

}  // namespace

bool decode_cooperative_matrix(Decoder& decoder, const Instruction& instruction) {
  const auto operands = instruction.operands;
  Scalars values;
  switch (static_cast<std::uint32_t>(instruction.op)) {
    case spirv::kOpCooperativeMatrixLength:
      values = {decoder.number(decoder.type(operands[0]).length)};
      break;
    case spirv::kOpCooperativeMatrixMulAdd:
      values = multiply_and_add(decoder, instruction);
      break;
    case spirv::kOpCooperativeMatrixLoad: {
      const Type& matrix = decoder.type(instruction.type);
      for (const Pointer& element :
           elements_at(decoder, matrix, operands[0], operands.subspan(1))) {
        values.push_back(
            load(decoder, element, {{0, matrix.scalar}}, memory_operands(operands, 3))[0]);
      }
      break;
    }
    case spirv::kOpCooperativeMatrixStore: {
      const Type& matrix = decoder.type_of(operands[1]);
      values = decoder.scalars(operands[1]);
      const std::vector<Pointer> elements =
          elements_at(decoder, matrix, operands[0], operands.subspan(2));
      for (std::size_t index = 0; index < elements.size(); ++index) {
        store(decoder, elements[index], {{0, matrix.scalar}}, {values[index]},
              memory_operands(operands, 4));
      }
      return true;
    }
    default:
      return false;
  }
  decoder.define(instruction, std::move(values));
  return true;
}

}  // namespace vkbench::sim
