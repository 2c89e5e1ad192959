// SPIR-V's own arithmetic, and the operands that leave it undefined.
#include <cmath>

#include <algorithm>
#include <numeric>
#include "shader/source_map.h"
#include "sim/decode/decoder.h"

namespace vkbench::sim {
namespace {

Scalar divide(spv::Op op, Scalar a, Scalar b, bool is_constant) {
  const bool is_signed = op != spv::OpUDiv && op != spv::OpUMod;
  a = a.with_sign(is_signed);
  b = b.with_sign(is_signed);
  const Scalar zero = a.like(0);
  Scalar result = op == spv::OpUDiv ? a / b : op == spv::OpUMod ? a % b : evaluate(op, {a, b});
  // A specialization constant is worked out even where no invocation uses it.
  if (is_constant) {
    return undefined_where(equal(b, zero), Cause::division_by_zero, result);
  }
  forbid(equal(b, zero), Cause::division_by_zero);
  if (is_signed) {
    forbid(equal(b, a.like(-1)) & equal(a, a.like(1) << a.like(a.bits() - 1)),
           Cause::division_overflow);
  }
  return is_signed && op != spv::OpSDiv
             ? undefined_where((a | b) < zero, Cause::negative_remainder, result)
             : result;
}

Scalar shift(spv::Op op, Scalar value, Scalar amount) {
  amount = amount.with_sign(false);
  return undefined_where(amount.like(value.bits()) <= amount, Cause::wide_shift,
                         evaluate(op, {value, amount.to(value.type)}));
}

Scalar float_to_integer(Scalar real, ScalarType type) {
  const bool is_signed = type.kind == ScalarType::Kind::signed_integer;
  const double past = std::ldexp(1, static_cast<int>(8 * type.bytes) - (is_signed ? 1 : 0));
  const Scalar whole = evaluate(GLSLstd450Trunc, {real.widened()});
  const Scalar fits = (whole.like(is_signed ? -past : 0) <= whole) & (whole < whole.like(past));
  return undefined_where(!fits, Cause::float_to_integer, whole.to(type));
}

Scalar bit_field(spv::Op op, std::span<const Scalar> in) {
  const Scalar base = in[0].with_sign(op == spv::OpBitFieldSExtract);
  const Scalar offset = in[in.size() - 2].with_sign(false).to(kU64);
  const Scalar count = in.back().with_sign(false).to(kU64);
  const Scalar width = count.like(base.bits());
  const Scalar mask = evaluate(Helper::low_bits, {count.to(base.type)}) << offset;
  const Scalar result = op == spv::OpBitFieldInsert
                            ? (base & ~mask) | (in[1] << offset & mask)
                            : select(equal(count, count.like(0)), base.like(0),
                                     base << (width - offset - count) >> (width - count));
  return undefined_where(width < offset + count, Cause::bit_field, result);
}

Scalar quantize(Scalar value) {
  const Scalar half = value.to(kF16).to(value.type);
  return select(evaluate(GLSLstd450FAbs, {half}) < half.like(0x1p-14), half * half.like(0), half);
}

// Each comparison that has no kernel is another with its operands swapped, or negated, or both.
std::optional<Scalar> compare(spv::Op op, Scalar a, Scalar b) {
  // clang-format off
  switch (op) {
    case spv::OpUGreaterThan: return evaluate(spv::OpULessThan, {b, a});
    case spv::OpSGreaterThan: return evaluate(spv::OpSLessThan, {b, a});
    case spv::OpUGreaterThanEqual: return evaluate(spv::OpULessThanEqual, {b, a});
    case spv::OpSGreaterThanEqual: return evaluate(spv::OpSLessThanEqual, {b, a});
    case spv::OpFOrdGreaterThan: return b < a;
    case spv::OpFOrdGreaterThanEqual: return b <= a;
    case spv::OpFUnordEqual: return !evaluate(spv::OpFOrdNotEqual, {a, b});
    case spv::OpFUnordNotEqual: return !equal(a, b);
    case spv::OpFUnordLessThan: return !(b <= a);
    case spv::OpFUnordLessThanEqual: return !(b < a);
    case spv::OpFUnordGreaterThan: return !(a <= b);
    case spv::OpFUnordGreaterThanEqual: return !(a < b);
    default: return std::nullopt;
  }
  // clang-format on
}

// One component of the result, from that of each operand.
std::optional<Scalar> component(spv::Op op, bool is_constant, ScalarType type,
                                std::span<const Scalar> in) {
  const Scalar a = in.front();
  const Scalar b = in.back();
  switch (op) {
    case spv::OpUDiv:
    case spv::OpUMod:
    case spv::OpSDiv:
    case spv::OpSRem:
    case spv::OpSMod:
      return divide(op, a, b, is_constant);
    case spv::OpShiftLeftLogical:
    case spv::OpShiftRightLogical:
    case spv::OpShiftRightArithmetic:
      return shift(op, a, b);
    case spv::OpConvertFToU:
    case spv::OpConvertFToS:
      return float_to_integer(a, {(op == spv::OpConvertFToS ? kI32 : kU32).kind, type.bytes});
    case spv::OpConvertSToF:
    case spv::OpSConvert:
      return a.with_sign(true).to(type);
    case spv::OpConvertUToF:
    case spv::OpUConvert:
    case spv::OpConvertPtrToU:
    case spv::OpConvertUToPtr:
      return a.with_sign(false).to(type);
    case spv::OpFConvert:
      return a.to(type);
    case spv::OpQuantizeToF16:
      return quantize(a);
    case spv::OpVectorTimesScalar:
    case spv::OpMatrixTimesScalar:
      return a * b;
    case spv::OpFMod:
    case spv::OpFRem:
      return a - b * evaluate(op == spv::OpFMod ? GLSLstd450Floor : GLSLstd450Trunc, {a / b});
    case spv::OpBitFieldInsert:
    case spv::OpBitFieldSExtract:
    case spv::OpBitFieldUExtract:
      return bit_field(op, in);
    case spv::OpBitCount:
      return evaluate(op, {a}).to(type);
    case spv::OpBitReverse: {
      const Scalar wide = a.with_sign(false).widened();
      return (evaluate(op, {wide}) >> wide.like(wide.bits() - a.bits())).to(type);
    }
    default:
      return find_operation(op) != nullptr ? evaluate(op, in) : compare(op, a, b);
  }
}

// The low halves of all components, and then the carries or the high halves.
Scalars extended(spv::Op op, const Scalars& a, const Scalars& b) {
  Scalars result(2 * a.size());
  for (std::size_t i = 0; i < a.size(); ++i) {
    const Scalar x = a[i].with_sign(op == spv::OpSMulExtended);
    const Scalar y = b.at(i).as(x.type);
    const Scalar low = result[i] = op == spv::OpIAddCarry    ? x + y
                                   : op == spv::OpISubBorrow ? x - y
                                                             : x * y;
    result[a.size() + i] =
        op == spv::OpIAddCarry    ? (low < x).to(x.type)
        : op == spv::OpISubBorrow ? (x < y).to(x.type)
        : x.type.bytes < 4
            ? (x.widened() * y.widened() >> x.like(x.bits())).to(x.type)
            : evaluate(x.is_signed() ? Helper::signed_high_product : Helper::high_product, {x, y});
  }
  return result;
}

Scalar integer_dot(Decoder& decoder, const Instruction& instruction) {
  const spv::Op op = instruction.op;
  const bool saturates = op >= spv::OpSDotAccSat;
  const bool is_signed = op != spv::OpUDot && op != spv::OpUDotAccSat;
  const ScalarType type{(is_signed ? kI32 : kU32).kind,
                        decoder.type(instruction.type).scalar.bytes};
  if (saturates && type.bytes == 8) {
    lacks("saturating dot products of 64 bits");
  }
  const auto factors = [&](std::size_t operand, bool has_sign) {
    Scalars all = decoder.scalars(instruction.operands[operand]);
    all = all.size() == 1 ? reinterpret(all, {kU32.kind, 1}) : all;
    for (Scalar& each : all) {
      each = each.with_sign(has_sign).to(saturates ? kI64 : type);
    }
    return all;
  };
  const Scalar sum =
      dot(factors(0, is_signed), factors(1, op == spv::OpSDot || op == spv::OpSDotAccSat));
  if (!saturates) {
    return sum;
  }
  const double past = std::ldexp(1, static_cast<int>(8 * type.bytes) - (is_signed ? 1 : 0));
  return clamp(sum + decoder.scalar(instruction.operands[2]).as(type).to(kI64),
               is_signed ? -past : 0, past - 1)
      .to(type);
}

// Matrices are held column by column. A vector serves as one column, or as one row.
Scalars transposed(const Scalars& matrix, std::size_t columns) {
  Scalars result;
  for (std::size_t at = 0; at < matrix.size(); ++at) {
    result.push_back(matrix[at % columns * (matrix.size() / columns) + at / columns]);
  }
  return result;
}

Scalars product(const Scalars& a, const Scalars& b, std::size_t inner) {
  const Scalars rows = transposed(a, inner);
  Scalars result;
  for (std::size_t column = 0; column < b.size(); column += inner) {
    for (std::size_t row = 0; row < rows.size(); row += inner) {
      result.push_back(
          dot(std::span(rows).subspan(row, inner), std::span(b).subspan(column, inner)));
    }
  }
  return result;
}

// Those whose components depend on one another.
std::optional<Scalars> across_components(Decoder& decoder, const Instruction& instruction) {
  const auto operand = [&](std::size_t index) {
    return decoder.scalars(instruction.operands[index]);
  };
  const auto columns = [&] { return decoder.type_of(instruction.operands[0]).length; };
  switch (instruction.op) {
    case spv::OpDot:
    case spv::OpVectorTimesMatrix:
    case spv::OpMatrixTimesVector:
    case spv::OpMatrixTimesMatrix:
      return product(operand(0), operand(1), columns());
    case spv::OpOuterProduct:
      return product(operand(0), operand(1), 1);
    case spv::OpTranspose:
      return transposed(operand(0), columns());
    case spv::OpAny:
    case spv::OpAll: {
      const Scalars all = operand(0);
      return Scalars{std::accumulate(all.begin() + 1, all.end(), all[0], [&](Scalar a, Scalar b) {
        return instruction.op == spv::OpAny ? a | b : a & b;
      })};
    }
    case spv::OpIAddCarry:
    case spv::OpISubBorrow:
    case spv::OpUMulExtended:
    case spv::OpSMulExtended:
      return extended(instruction.op, operand(0), operand(1));
    case spv::OpSDot:
    case spv::OpUDot:
    case spv::OpSUDot:
    case spv::OpSDotAccSat:
    case spv::OpUDotAccSat:
    case spv::OpSUDotAccSat:
      return Scalars{integer_dot(decoder, instruction)};
    default:
      return std::nullopt;
  }
}

}  // namespace

bool decode_arithmetic(Decoder& decoder, const Instruction& instruction) {
  const spv::Op op = instruction.op;
  std::optional<Scalars> result = across_components(decoder, instruction);
  if (!result && op >= spv::OpConvertFToU && op <= spv::OpBitCount) {
    const auto rounding =
        decoder.module().decoration(instruction.result, spv::DecorationFPRoundingMode);
    if (rounding.value_or(spv::FPRoundingModeRTE) != spv::FPRoundingModeRTE) {
      lacks("rounding other than to nearest");
    }
    const ScalarType type = decoder.type(instruction.type).scalar;
    const bool is_constant =
        decoder.module().definition(instruction.result).op == spv::OpSpecConstantOp;
    result = for_components(decoder, instruction.operands, [&](std::span<const Scalar> in) {
      const std::optional<Scalar> value = component(op, is_constant, type, in);
      if (!value) {
        lacks(spirv::name_of(op));
      }
      return *value;
    });
  }
  if (result) {
    decoder.define(instruction, std::move(*result));
  }
  return result.has_value();
}

Scalars for_components(Decoder& decoder, std::span<const Id> operands,
                       const std::function<Scalar(std::span<const Scalar>)>& function) {
  std::vector<Scalars> values;
  std::size_t count = 0;
  for (const Id operand : operands) {
    count = std::max(count, values.emplace_back(decoder.scalars(operand)).size());
  }
  Scalars result;
  Scalars in(values.size());
  for (std::size_t i = 0; i < count; ++i) {
    std::ranges::transform(values, in.begin(), [&](const Scalars& value) {
      return value.at(value.size() == 1 ? 0 : i);
    });
    result.push_back(function(in));
  }
  return result;
}

}  // namespace vkbench::sim
