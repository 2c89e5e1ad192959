#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>

#include "numerics/dtype.h"

// Each element type as a class of branch-free functions, so that loops over them vectorise.
namespace vkbench {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

inline constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

constexpr double power_of_two(int exponent) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(1023 + exponent) << 52);
}

// The power of two at or below the magnitude: 0 for a subnormal, and infinity for NaN.
inline double binade_of(double value) {
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) & (0x7ffULL << 52));
}

template <class StoredBits, int kFractionBits, int kMaxExponent,
          int kMinExponent = 1 - kMaxExponent>
struct FloatFormat {
  using Bits = StoredBits;
  static constexpr bool kIsInteger = false;
  static constexpr double kEpsilon = power_of_two(-kFractionBits);
  static constexpr double kLeastNormal = power_of_two(kMinExponent);
  static constexpr double kTopBinade = power_of_two(kMaxExponent);
  static constexpr double kMax = kTopBinade * (2 - kEpsilon);
  static constexpr double kMin = -kMax;

  // Past the largest finite value it stays that of the top binade.
  static double spacing(double value) {
    const double binade = binade_of(value);
    const double at_least = binade < kLeastNormal ? kLeastNormal : binade;
    return (at_least > kTopBinade ? kTopBinade : at_least) * kEpsilon;
  }

  // In one step: going through f32 would round twice.
  static double round(double value) {
    const double shifter = spacing(value) * 0x1p52;
    const double rounded = (std::abs(value) + shifter) - shifter;
    return std::copysign(rounded > kMax ? kInfinity : rounded, value);
  }
};

struct F64 : FloatFormat<std::uint64_t, 52, 1023> {
  static double round(double value) { return value; }
  static double decode(Bits bits) { return std::bit_cast<double>(bits); }
  static Bits encode(double value) { return std::bit_cast<Bits>(value); }
};

struct F32 : FloatFormat<std::uint32_t, 23, 127> {
  static double decode(Bits bits) { return std::bit_cast<float>(bits); }
  static Bits encode(double value) { return std::bit_cast<Bits>(static_cast<float>(value)); }
};

struct BF16 : FloatFormat<std::uint16_t, 7, 127> {
  static double decode(Bits bits) { return F32::decode(std::uint32_t{bits} << 16); }
  static Bits encode(double value) { return static_cast<Bits>(F32::encode(round(value)) >> 16); }
};

struct F16 : FloatFormat<std::uint16_t, 10, 15> {
  static double decode(Bits bits) {
    const std::uint32_t magnitude = bits & 0x7fffU;
    const std::uint32_t widened = (magnitude << 13) + (magnitude >= 0x7c00 ? 2 * kRebias : kRebias);
    const float tiny = static_cast<float>(static_cast<std::int32_t>(magnitude)) * 0x1p-24F;
    const std::uint32_t sign = (bits & 0x8000U) << 16;
    return F32::decode((magnitude < 0x400 ? std::bit_cast<std::uint32_t>(tiny) : widened) | sign);
  }

  static Bits encode(double value) {
    const std::uint32_t wide = F32::encode(round(value));
    const std::uint32_t magnitude = wide & 0x7fffffffU;
    // Adding a half leaves the count of 2^-24 in the low bits.
    const auto tiny = std::bit_cast<std::uint32_t>(std::bit_cast<float>(magnitude) + 0.5F) & 0x3ffU;
    const std::uint32_t normal =
        (magnitude - (magnitude >= 0x7f800000 ? 2 * kRebias : kRebias)) >> 13;
    return static_cast<Bits>((magnitude < 0x38800000 ? tiny : normal) | ((wide >> 16) & 0x8000U));
  }

 private:
  static constexpr std::uint32_t kRebias = (127 - 15) << 23;
};

// The upper half of an f16.
struct F8E5M2 : FloatFormat<std::uint8_t, 2, 15> {
  static double decode(Bits bits) { return F16::decode(static_cast<F16::Bits>(bits << 8)); }
  static Bits encode(double value) { return static_cast<Bits>(F16::encode(round(value)) >> 8); }
};

// It has no infinity. Its top binade holds numbers, but for the last pattern, which is NaN.
struct F8E4M3 : FloatFormat<std::uint8_t, 3, 8, -6> {
  static constexpr double kMax = 448;
  static constexpr double kMin = -kMax;

  // What overflows becomes NaN.
  static double within_range(double value) {
    return std::abs(value) <= kMax + spacing(kMax) / 2 ? value : kNan;
  }
  static double round(double value) { return FloatFormat::round(within_range(value)); }

  // Its bits are those of an f16 that is 256 times smaller.
  static double decode(Bits bits) {
    const auto scaled = static_cast<F16::Bits>((bits & 0x80U) << 8 | (bits & 0x7fU) << 7);
    return (bits & 0x7fU) == 0x7f ? kNan : F16::decode(scaled) * 256;
  }
  static Bits encode(double value) {
    const double rounded = round(value);
    const std::uint32_t scaled = F16::encode(rounded / 256);
    return static_cast<Bits>(std::isnan(rounded) ? 0x7f
                                                 : (scaled >> 8 & 0x80U) | (scaled >> 7 & 0x7fU));
  }
};

template <class Integer>
struct IntegerFormat {
  using Bits = std::make_unsigned_t<Integer>;
  static constexpr bool kIsInteger = true;
  static constexpr double kMin = std::numeric_limits<Integer>::min();
  // The largest that a double holds exactly.
  static constexpr double kMax =
      static_cast<double>(std::numeric_limits<Integer>::max() -
                          (std::uint64_t{std::numeric_limits<Integer>::max()} >> 53));

  static double spacing(double /*value*/) { return 1; }
  static double within_range(double value) {
    return value < kMin ? kMin : value > kMax ? kMax : value;
  }
  static double round(double value) {
    // Adding 0 turns -0, which no integer is, into 0.
    return std::isnan(value) ? 0 : std::rint(within_range(value)) + 0.0;
  }
  static double decode(Bits bits) { return static_cast<double>(static_cast<Integer>(bits)); }
  static Bits encode(double value) {
    return static_cast<Bits>(value > kMax ? std::numeric_limits<Integer>::max()
                                          : static_cast<Integer>(round(value)));
  }
};

// Calls `visit` with an object of the type's format.
template <class Visit>
decltype(auto) with_format(DType type, const Visit& visit) {
  switch (type) {
    case DType::f8_e4m3:
      return visit(F8E4M3{});
    case DType::f8_e5m2:
      return visit(F8E5M2{});
    case DType::f16:
      return visit(F16{});
    case DType::bf16:
      return visit(BF16{});
    case DType::f32:
      return visit(F32{});
    case DType::f64:
      return visit(F64{});
    case DType::i8:
      return visit(IntegerFormat<std::int8_t>{});
    case DType::u8:
      return visit(IntegerFormat<std::uint8_t>{});
    case DType::i16:
      return visit(IntegerFormat<std::int16_t>{});
    case DType::u16:
      return visit(IntegerFormat<std::uint16_t>{});
    case DType::i32:
      return visit(IntegerFormat<std::int32_t>{});
    case DType::u32:
      return visit(IntegerFormat<std::uint32_t>{});
    case DType::i64:
      return visit(IntegerFormat<std::int64_t>{});
    case DType::u64:
      break;
  }
  return visit(IntegerFormat<std::uint64_t>{});
}

// Elements of raw memory, which need not be aligned.
template <class Bits>
Bits load_bits(const std::byte* elements, std::size_t position) {
  Bits bits;
  std::memcpy(&bits, elements + position * sizeof bits, sizeof bits);
  return bits;
}

template <class Bits>
void store_bits(std::byte* elements, std::size_t position, Bits bits) {
  std::memcpy(elements + position * sizeof bits, &bits, sizeof bits);
}

}  // namespace vkbench
