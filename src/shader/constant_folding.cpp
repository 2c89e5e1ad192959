#include "shader/constant_folding.h"

namespace vkbench::spirv {
namespace {

std::optional<std::uint64_t> fold_division(spv::Op op, Integer a, Integer b) {
  if (b.bits == 0) {
    return std::nullopt;
  }
  if (op == spv::OpUDiv || op == spv::OpUMod) {
    return op == spv::OpUDiv ? a.bits / b.bits : a.bits % b.bits;
  }
  const std::int64_t divisor = b.as_signed();
  if (divisor == -1) {  // The smallest integer over -1 would trap.
    return op == spv::OpSDiv ? 0 - a.bits : 0;
  }
  const std::int64_t rest = a.as_signed() % divisor;
  const bool floored = op == spv::OpSMod && rest != 0 && (rest < 0) != (divisor < 0);
  return op == spv::OpSDiv ? a.as_signed() / divisor : rest + (floored ? divisor : 0);
}

}  // namespace

Integer Integer::wrapped(std::uint64_t bits, std::uint32_t width) {
  return {bits & ~std::uint64_t{0} >> (64 - width), width};
}

std::int64_t Integer::as_signed() const {
  return static_cast<std::int64_t>(bits << (64 - width)) >> (64 - width);
}

std::optional<std::uint64_t> fold(spv::Op op, Integer a, Integer b) {
  // clang-format off
  switch (op) {
    case spv::OpUConvert: return a.bits;
    case spv::OpSConvert: return a.as_signed();
    case spv::OpSNegate: return 0 - a.bits;
    case spv::OpNot: case spv::OpLogicalNot: return ~a.bits;
    case spv::OpIAdd: return a.bits + b.bits;
    case spv::OpISub: return a.bits - b.bits;
    case spv::OpIMul: return a.bits * b.bits;
    case spv::OpUDiv: case spv::OpUMod: case spv::OpSDiv: case spv::OpSRem: case spv::OpSMod:
      return fold_division(op, a, b);
    case spv::OpShiftLeftLogical: return a.bits << b.bits % a.width;
    case spv::OpShiftRightLogical: return a.bits >> b.bits % a.width;
    case spv::OpShiftRightArithmetic: return a.as_signed() >> b.bits % a.width;
    case spv::OpBitwiseOr: case spv::OpLogicalOr: return a.bits | b.bits;
    case spv::OpBitwiseAnd: case spv::OpLogicalAnd: return a.bits & b.bits;
    case spv::OpBitwiseXor: return a.bits ^ b.bits;
    case spv::OpIEqual: case spv::OpLogicalEqual: return a.bits == b.bits;
    case spv::OpINotEqual: case spv::OpLogicalNotEqual: return a.bits != b.bits;
    case spv::OpULessThan: return a.bits < b.bits;
    case spv::OpULessThanEqual: return a.bits <= b.bits;
    case spv::OpUGreaterThan: return a.bits > b.bits;
    case spv::OpUGreaterThanEqual: return a.bits >= b.bits;
    case spv::OpSLessThan: return a.as_signed() < b.as_signed();
    case spv::OpSLessThanEqual: return a.as_signed() <= b.as_signed();
    case spv::OpSGreaterThan: return a.as_signed() > b.as_signed();
    case spv::OpSGreaterThanEqual: return a.as_signed() >= b.as_signed();
    default: return std::nullopt;
  }
  // clang-format on
}

}  // namespace vkbench::spirv
