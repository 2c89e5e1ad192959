#pragma once

#include <initializer_list>

#include "sim/decode/emitter.h"
#include "sim/decode/operations.h"

// Typed arithmetic that emits steps, so that an instruction is defined by its formula.
namespace vkbench::sim {

inline constexpr ScalarType kBool{ScalarType::Kind::boolean, 4};
inline constexpr ScalarType kU32{ScalarType::Kind::unsigned_integer, 4};
inline constexpr ScalarType kU64{ScalarType::Kind::unsigned_integer, 8};
inline constexpr ScalarType kI32{ScalarType::Kind::signed_integer, 4};
inline constexpr ScalarType kI64{ScalarType::Kind::signed_integer, 8};
inline constexpr ScalarType kF16{ScalarType::Kind::real, 2};
inline constexpr ScalarType kF32{ScalarType::Kind::real, 4};
inline constexpr ScalarType kF64{ScalarType::Kind::real, 8};

struct Scalar {
  Emitter* emitter = nullptr;
  Register held;
  ScalarType type;

  std::uint32_t bits() const { return 8 * type.bytes; }
  bool is_signed() const { return type.kind == ScalarType::Kind::signed_integer; }
  std::optional<std::uint64_t> constant() const { return emitter->constant_of(held); }

  // The same bits.
  Scalar as(ScalarType other) const { return {emitter, held, other}; }
  Scalar with_sign(bool has_sign) const { return as({(has_sign ? kI32 : kU32).kind, type.bytes}); }
  // The same value, as nearly as the other type has it.
  Scalar to(ScalarType other) const;
  // In at least 32 bits.
  Scalar widened() const {
    return type.bytes >= 4 ? *this : to(type.is_float() ? kF32 : ScalarType{type.kind, 4});
  }
  // A constant of its type.
  Scalar like(double value) const;
};

using Scalars = std::vector<Scalar>;

Scalar constant_bits(Emitter& emitter, ScalarType type, std::uint64_t bits);

// The operands have one type, as has the result unless it compares them.
Scalar evaluate(Opcode opcode, std::span<const Scalar> operands);
inline Scalar evaluate(Opcode opcode, std::initializer_list<Scalar> operands) {
  return evaluate(opcode, std::span(operands.begin(), operands.size()));
}

Scalar select(Scalar condition, Scalar if_true, Scalar if_false);
Scalar undefined_where(Scalar condition, Cause cause, Scalar value);
void forbid(Scalar condition, Cause cause);

// The same bits, with the first scalar lowest, as scalars of another type.
Scalars reinterpret(std::span<const Scalar> scalars, ScalarType type);

Scalar operator+(Scalar a, Scalar b);
Scalar operator-(Scalar a, Scalar b);
Scalar operator*(Scalar a, Scalar b);
Scalar operator/(Scalar a, Scalar b);
Scalar operator%(Scalar a, Scalar b);
Scalar operator&(Scalar a, Scalar b);
Scalar operator|(Scalar a, Scalar b);
Scalar operator^(Scalar a, Scalar b);
Scalar operator<<(Scalar a, Scalar b);
Scalar operator>>(Scalar a, Scalar b);
Scalar operator<(Scalar a, Scalar b);
Scalar operator<=(Scalar a, Scalar b);
Scalar operator!(Scalar a);
Scalar operator~(Scalar a);
Scalar equal(Scalar a, Scalar b);
Scalar min(Scalar a, Scalar b);
Scalar max(Scalar a, Scalar b);
inline Scalar clamp(Scalar a, double low, double high) {
  return min(max(a, a.like(low)), a.like(high));
}
Scalar dot(std::span<const Scalar> a, std::span<const Scalar> b);

}  // namespace vkbench::sim
