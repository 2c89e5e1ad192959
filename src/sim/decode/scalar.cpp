#include "sim/decode/scalar.h"

#include <algorithm>
#include <bit>

namespace vkbench::sim {
namespace {

using Kind = ScalarType::Kind;

// Runs a kernel on the registers as they are.
Scalar emit(Opcode opcode, std::initializer_list<Scalar> operands, ScalarType result) {
  const Scalar& first = *operands.begin();
  std::vector<Register> in;
  for (const Scalar& operand : operands) {
    in.push_back(operand.held);
  }
  return {first.emitter,
          first.emitter->compute({find_operation(opcode)->kernel_for(first.held)}, std::move(in),
                                 result.bytes == 8),
          result};
}

Scalar resize_integer(Scalar value, ScalarType type) {
  const auto number = [&](std::uint64_t bits) { return constant_bits(*value.emitter, kU32, bits); };
  const bool is_signed = value.is_signed();
  if (is_signed && value.type.bytes < 4) {
    const Scalar spare = number(32 - value.bits());
    value = emit(spv::OpShiftRightArithmetic,
                 {emit(spv::OpShiftLeftLogical, {value, spare}, kI32), spare}, kI32);
  }
  if (value.held.wide != (type.bytes == 8)) {
    value = value.held.wide
                ? emit(Helper::truncate, {value}, kU32)
                : emit(is_signed ? Helper::sign_extend : Helper::zero_extend, {value}, type);
  }
  if (type.bytes < 4 && type.bytes < value.type.bytes) {
    value = emit(spv::OpBitwiseAnd, {value, number((1U << 8 * type.bytes) - 1)}, type);
  }
  return value.as(type);
}

Scalar resize_float(Scalar value, ScalarType type) {
  if (value.type.bytes == 1 || type.bytes == 1) {
    throw CannotSimulate("the simulator lacks 8-bit floats");
  }
  if (value.type.bytes == 2) {
    value =
        emit(value.type.kind == Kind::bfloat ? Helper::from_bf16 : Helper::from_f16, {value}, kF32);
  }
  return type.bytes == 2
             ? emit(type.kind == Kind::bfloat ? Helper::to_bf16 : Helper::to_f16, {value}, type)
         : type.bytes == value.type.bytes ? value
                                          : emit(Helper::resize_float, {value}, type);
}

step::Compute::Drops drops_of(Opcode opcode, ScalarType type) {
  using enum step::Compute::Drops;
  const auto is = [&](Opcode other) { return opcode.number == other.number; };
  return is(spv::OpBitwiseAnd) || is(spv::OpLogicalAnd)                    ? beside_zero
         : type == kBool && (is(spv::OpBitwiseOr) || is(spv::OpLogicalOr)) ? beside_true
                                                                           : never;
}

// The form of an operator that suits a's type.
Scalar by_type(Scalar a, Scalar b, Opcode real, Opcode with_sign, Opcode without) {
  return evaluate(a.type.is_float() ? real : a.is_signed() ? with_sign : without, {a, b});
}

}  // namespace

Scalar constant_bits(Emitter& emitter, ScalarType type, std::uint64_t bits) {
  return {&emitter,
          emitter.constant(bits & ~std::uint64_t{0} >> (64 - 8 * type.bytes), type.bytes == 8),
          type};
}

Scalar Scalar::like(double value) const {
  return type.is_float()
             ? constant_bits(*emitter, kF64, std::bit_cast<std::uint64_t>(value)).to(type)
             : constant_bits(*emitter, type, static_cast<std::int64_t>(value));
}

Scalar Scalar::to(ScalarType other) const {
  if (type == other) {
    return *this;
  }
  if (type.is_float() == other.is_float()) {
    return type.is_float() ? resize_float(*this, other) : resize_integer(*this, other);
  }
  const std::uint32_t bytes = std::max({type.bytes, other.bytes, 4U});
  const ScalarType real{Kind::real, bytes};
  if (other.is_float()) {
    return emit(is_signed() ? spv::OpConvertSToF : spv::OpConvertUToF, {to({type.kind, bytes})},
                real)
        .to(other);
  }
  return emit(other.kind == Kind::signed_integer ? spv::OpConvertFToS : spv::OpConvertFToU,
              {to(real)}, {other.kind, bytes})
      .to(other);
}

Scalar evaluate(Opcode opcode, std::span<const Scalar> operands) {
  const Operation& operation = *find_operation(opcode);
  const Scalar& first = operands.front();
  std::vector<Register> in;
  in.reserve(operands.size());
  for (const Scalar& operand : operands) {
    in.push_back(
        (operation.on_reals ? operand : operand.with_sign(operation.is_signed)).widened().held);
  }
  const ScalarType type = operation.compares
                              ? kBool
                              : ScalarType{operation.on_reals ? Kind::real : first.type.kind,
                                           std::max(first.type.bytes, 4U)};
  const step::Compute action{operation.kernel_for(first.held), drops_of(opcode, first.type)};
  const Scalar result{first.emitter, first.emitter->compute(action, std::move(in), type.bytes == 8),
                      type};
  return operation.compares ? result : result.to(first.type);
}

Scalar select(Scalar condition, Scalar if_true, Scalar if_false) {
  if (const auto known = condition.constant()) {
    return *known != 0 ? if_true : if_false;
  }
  const Register chooser = condition.to(if_true.held.wide ? kU64 : kBool).held;
  const step::Compute action{find_operation(spv::OpSelect)->kernel_for(chooser),
                             step::Compute::Drops::if_not_selected};
  return {if_true.emitter,
          if_true.emitter->compute(action, {chooser, if_true.held, if_false.held}, chooser.wide),
          if_true.type};
}

Scalar undefined_where(Scalar condition, Cause cause, Scalar value) {
  if (condition.constant() == 0U) {
    return value;
  }
  const Register out = value.emitter->temporary(value.held.wide);
  value.emitter->add({step::Undefine{cause}, {value.held, condition.held}, {out}});
  return {value.emitter, out, value.type};
}

void forbid(Scalar condition, Cause cause) {
  if (condition.constant() != 0U) {
    condition.emitter->add({step::Forbid{cause}, {condition.held}});
  }
}

Scalars reinterpret(std::span<const Scalar> scalars, ScalarType type) {
  const ScalarType bits{Kind::unsigned_integer, type.bytes};
  Scalars result;
  std::uint32_t filled = 0;  // The bytes that the last result has so far.
  for (const Scalar& scalar : scalars) {
    const Scalar from = scalar.with_sign(false);
    for (std::uint32_t at = 0; at < from.type.bytes; at += type.bytes) {
      const Scalar piece = (at == 0 ? from : from >> from.like(8.0 * at)).to(bits);
      if (filled == 0) {
        result.push_back(piece.as(type));
      } else {
        result.back() = (result.back().as(bits) | piece << piece.like(8.0 * filled)).as(type);
      }
      filled = (filled + from.type.bytes) % type.bytes;
    }
  }
  return result;
}

Scalar operator+(Scalar a, Scalar b) {
  return by_type(a, b, spv::OpFAdd, spv::OpIAdd, spv::OpIAdd);
}
Scalar operator-(Scalar a, Scalar b) {
  return by_type(a, b, spv::OpFSub, spv::OpISub, spv::OpISub);
}
Scalar operator*(Scalar a, Scalar b) {
  return by_type(a, b, spv::OpFMul, spv::OpIMul, spv::OpIMul);
}

// No processor divides integers by the vector, and most divisors are powers of two.
Scalar operator/(Scalar a, Scalar b) {
  const std::uint64_t divisor = b.constant().value_or(0);
  return a.type.kind == Kind::unsigned_integer && std::has_single_bit(divisor)
             ? a >> a.like(std::countr_zero(divisor))
             : by_type(a, b, spv::OpFDiv, spv::OpSDiv, spv::OpUDiv);
}

Scalar operator%(Scalar a, Scalar b) {
  return std::has_single_bit(b.constant().value_or(0)) ? a & (b - b.like(1))
                                                       : evaluate(spv::OpUMod, {a, b});
}

Scalar operator&(Scalar a, Scalar b) {
  return a.constant() == 0U ? a : b.constant() == 0U ? b : evaluate(spv::OpBitwiseAnd, {a, b});
}
Scalar operator|(Scalar a, Scalar b) { return evaluate(spv::OpBitwiseOr, {a, b}); }
Scalar operator^(Scalar a, Scalar b) { return evaluate(spv::OpBitwiseXor, {a, b}); }
Scalar operator<<(Scalar a, Scalar b) {
  return evaluate(spv::OpShiftLeftLogical, {a, b.to(a.type)});
}
Scalar operator>>(Scalar a, Scalar b) {
  return evaluate(a.is_signed() ? spv::OpShiftRightArithmetic : spv::OpShiftRightLogical,
                  {a, b.to(a.type)});
}
Scalar operator<(Scalar a, Scalar b) {
  return by_type(a, b, spv::OpFOrdLessThan, spv::OpSLessThan, spv::OpULessThan);
}
Scalar operator<=(Scalar a, Scalar b) {
  return by_type(a, b, spv::OpFOrdLessThanEqual, spv::OpSLessThanEqual, spv::OpULessThanEqual);
}
Scalar operator!(Scalar a) { return evaluate(spv::OpLogicalNot, {a}); }
Scalar operator~(Scalar a) { return evaluate(spv::OpNot, {a}); }
Scalar equal(Scalar a, Scalar b) {
  return by_type(a, b, spv::OpFOrdEqual, spv::OpIEqual, spv::OpIEqual);
}
Scalar min(Scalar a, Scalar b) {
  return by_type(a, b, GLSLstd450FMin, GLSLstd450SMin, GLSLstd450UMin);
}
Scalar max(Scalar a, Scalar b) {
  return by_type(a, b, GLSLstd450FMax, GLSLstd450SMax, GLSLstd450UMax);
}

Scalar dot(std::span<const Scalar> a, std::span<const Scalar> b) {
  Scalar sum = a[0] * b[0];
  for (std::size_t i = 1; i < a.size(); ++i) {
    sum = sum + a[i] * b[i];
  }
  return sum;
}

}  // namespace vkbench::sim
