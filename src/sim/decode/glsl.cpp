// The functions of GLSL.std.450, by the formulas that define them.
#include <algorithm>

#include "sim/decode/decoder.h"

namespace vkbench::sim {
namespace {

Scalars each_of(const Scalars& values, const std::function<Scalar(Scalar)>& function) {
  Scalars result(values.size());
  std::ranges::transform(values, result.begin(), function);
  return result;
}

// a * x + b * y.
Scalars combined(Scalar a, const Scalars& x, Scalar b, const Scalars& y) {
  Scalars result(x.size());
  std::ranges::transform(x, y, result.begin(), [&](Scalar p, Scalar q) { return a * p + b * q; });
  return result;
}

Scalar length_of(const Scalars& v) {
  return evaluate(v.size() == 1 ? GLSLstd450FAbs : GLSLstd450Sqrt,
                  {v.size() == 1 ? v[0] : dot(v, v)});
}

Scalars refracted(const Scalars& incident, const Scalars& normal, Scalar eta) {
  const Scalar cosine = dot(normal, incident);
  const Scalar zero = eta.like(0);
  const Scalar k = eta.like(1) - eta * eta * (eta.like(1) - cosine * cosine);
  return each_of(
      combined(eta, incident, zero - (eta * cosine + evaluate(GLSLstd450Sqrt, {k})), normal),
      [&](Scalar value) { return select(k < zero, zero, value); });
}

Scalar determinant(const Scalars& matrix, std::size_t side);

Scalar cofactor(const Scalars& matrix, std::size_t side, std::size_t column, std::size_t row) {
  Scalars rest;
  for (std::size_t at = 0; at < matrix.size(); ++at) {
    if (at / side != column && at % side != row) {
      rest.push_back(matrix[at]);
    }
  }
  const Scalar size = side == 2 ? rest[0] : determinant(rest, side - 1);
  return (column + row) % 2 == 0 ? size : evaluate(spv::OpFNegate, {size});
}

Scalar determinant(const Scalars& matrix, std::size_t side) {
  Scalars cofactors;
  for (std::size_t row = 0; row < side; ++row) {
    cofactors.push_back(cofactor(matrix, side, 0, row));
  }
  return dot(cofactors, matrix);
}

Scalars inverse(const Scalars& matrix, std::size_t side) {
  const Scalar divisor = determinant(matrix, side);
  Scalars result;
  for (std::size_t at = 0; at < matrix.size(); ++at) {
    result.push_back(cofactor(matrix, side, at % side, at / side) / divisor);
  }
  return result;
}

double largest_of(ScalarType integer) {
  return (1U << (8 * integer.bytes - (integer.kind == kI32.kind ? 1 : 0))) - 1;
}

Scalars pack_normalised(const Scalars& values, ScalarType integer) {
  return reinterpret(each_of(values, [&](Scalar value) { return to_normalized(value, integer); }),
                     kU32);
}

Scalars unpack_normalised(const Scalars& word, ScalarType integer) {
  return each_of(reinterpret(word, integer), from_normalized);
}

// modf and frexp. Their second results go behind the first, or through a pointer.
Scalars split(Decoder& decoder, const Instruction& instruction, GLSLstd450 function) {
  const Scalars values = decoder.scalars(instruction.operands[2]);
  const bool is_modf = function == GLSLstd450Modf || function == GLSLstd450ModfStruct;
  Scalars first = each_of(values, [&](Scalar x) {
    return is_modf
               ? select(evaluate(spv::OpIsInf, {x}), x.like(0), x - evaluate(GLSLstd450Trunc, {x}))
               : evaluate(GLSLstd450Frexp, {x});
  });
  const bool by_pointer = instruction.operands.size() > 3;
  const ScalarType type =
      decoder
          .scalar_types(by_pointer ? decoder.type_of(instruction.operands[3]).element
                                   : instruction.type)
          .back();
  const Scalars second = each_of(values, [&](Scalar x) {
    return (is_modf ? evaluate(GLSLstd450Trunc, {x}) : evaluate(Helper::exponent, {x})).to(type);
  });
  if (by_pointer) {
    store(decoder, decoder.pointer(instruction.operands[3]), second);
  } else {
    first.insert(first.end(), second.begin(), second.end());
  }
  return first;
}

Scalar glsl_component(GLSLstd450 function, std::span<const Scalar> in) {
  const Scalar a = in.front();
  const Scalar last = in.back();
  switch (function) {
    case GLSLstd450Fract:
      return a - evaluate(GLSLstd450Floor, {a});
    case GLSLstd450FClamp:
    case GLSLstd450NClamp:
      return min(max(a, in[1]), last);
    case GLSLstd450UClamp:
    case GLSLstd450SClamp:
      return min(max(a.with_sign(function == GLSLstd450SClamp), in[1]), last);
    case GLSLstd450FMix:
      return a * (a.like(1) - last) + in[1] * last;
    case GLSLstd450Step:
      return select(last < a, a.like(0), a.like(1));
    case GLSLstd450SmoothStep: {
      const Scalar t = clamp((last - a) / (in[1] - a), 0, 1);
      return t * t * (a.like(3) - a.like(2) * t);
    }
    case GLSLstd450Pow:
      return undefined_where(a < a.like(0), Cause::negative_base, evaluate(function, in));
    case GLSLstd450Ldexp:
      return evaluate(function, {a, last.with_sign(true).to(a.widened().type)});
    default:
      if (find_operation(function) == nullptr) {
        lacks("the function " + std::to_string(function) + " of GLSL.std.450");
      }
      return evaluate(function, in);
  }
}

Scalars glsl_result(Decoder& decoder, const Instruction& instruction) {
  constexpr ScalarType kI8{kI32.kind, 1}, kU8{kU32.kind, 1}, kI16{kI32.kind, 2}, kU16{kU32.kind, 2};
  const auto function = static_cast<GLSLstd450>(instruction.operands[1]);
  const auto operands = instruction.operands.subspan(2);
  const auto operand = [&](std::size_t index) { return decoder.scalars(operands[index]); };
  const Scalars x = operand(0);
  const Scalar one = x.at(0).like(1);
  // clang-format off
  switch (function) {
    case GLSLstd450Length: return {length_of(x)};
    case GLSLstd450Distance: return {length_of(combined(one, x, one.like(-1), operand(1)))};
    case GLSLstd450Normalize: return each_of(x, [length = length_of(x)](Scalar value) { return value / length; });
    case GLSLstd450Reflect: return combined(one, x, one.like(-2) * dot(operand(1), x), operand(1));
    case GLSLstd450Refract: return refracted(x, operand(1), operand(2)[0].to(one.type));
    case GLSLstd450FaceForward: {
      const Scalar sign = select(dot(operand(2), operand(1)) < one.like(0), one, one.like(-1));
      return each_of(x, [&](Scalar value) { return sign * value; });
    }
    case GLSLstd450Cross: {
      const Scalars y = operand(1);
      return {x[1] * y[2] - y[1] * x[2], x[2] * y[0] - y[2] * x[0], x[0] * y[1] - y[0] * x[1]};
    }
    case GLSLstd450Determinant: return {determinant(x, decoder.type_of(operands[0]).length)};
    case GLSLstd450MatrixInverse: return inverse(x, decoder.type_of(operands[0]).length);
    case GLSLstd450Modf: case GLSLstd450ModfStruct: case GLSLstd450Frexp: case GLSLstd450FrexpStruct:
      return split(decoder, instruction, function);
    case GLSLstd450PackSnorm4x8: return pack_normalised(x, kI8);
    case GLSLstd450PackUnorm4x8: return pack_normalised(x, kU8);
    case GLSLstd450PackSnorm2x16: return pack_normalised(x, kI16);
    case GLSLstd450PackUnorm2x16: return pack_normalised(x, kU16);
    case GLSLstd450UnpackSnorm4x8: return unpack_normalised(x, kI8);
    case GLSLstd450UnpackUnorm4x8: return unpack_normalised(x, kU8);
    case GLSLstd450UnpackSnorm2x16: return unpack_normalised(x, kI16);
    case GLSLstd450UnpackUnorm2x16: return unpack_normalised(x, kU16);
    case GLSLstd450PackHalf2x16: return reinterpret(each_of(x, [](Scalar value) { return value.to(kF16); }), kU32);
    case GLSLstd450UnpackHalf2x16: return each_of(reinterpret(x, kF16), &Scalar::widened);
    case GLSLstd450PackDouble2x32: return reinterpret(x, kF64);
    case GLSLstd450UnpackDouble2x32: return reinterpret(x, kU32);
    default: return for_components(decoder, operands, [&](auto in) { return glsl_component(function, in); });
  }
  // clang-format on
}

}  // namespace

Scalar from_normalized(Scalar integer) {
  const Scalar value = integer.to(kF32);
  return clamp(value / value.like(largest_of(integer.type)), -1, 1);
}

Scalar to_normalized(Scalar real, ScalarType integer) {
  const Scalar scaled =
      clamp(real, integer.kind == kI32.kind ? -1 : 0, 1) * real.like(largest_of(integer));
  return evaluate(GLSLstd450Round, {scaled}).to(integer);
}

void decode_glsl(Decoder& decoder, const Instruction& instruction) {
  decoder.define(instruction, glsl_result(decoder, instruction));
}

}  // namespace vkbench::sim
