#include "numerics/dtype.h"

#include <algorithm>
#include <array>
#include <string>

#include "base/text.h"
#include "numerics/formats.h"

namespace vkbench {
namespace {

// In the order of DType, the usual name first.
constexpr std::array<std::array<std::string_view, 3>, 14> kSpellings{{
    {"f8_e4m3", "float8_e4m3fn", "fp8_e4m3"},
    {"f8_e5m2", "float8_e5m2", "fp8_e5m2"},
    {"f16", "float16", "fp16"},
    {"bf16", "bfloat16"},
    {"f32", "float32", "fp32"},
    {"f64", "float64", "fp64"},
    {"i8", "int8"},
    {"u8", "uint8"},
    {"i16", "int16"},
    {"u16", "uint16"},
    {"i32", "int32"},
    {"u32", "uint32"},
    {"i64", "int64"},
    {"u64", "uint64"},
}};

}  // namespace

std::size_t size_of(DType type) {
  return with_format(type, []<class Format>(Format) { return sizeof(typename Format::Bits); });
}

bool is_integer(DType type) {
  return with_format(type, []<class Format>(Format) { return Format::kIsInteger; });
}

double largest_finite(DType type) {
  return with_format(type, []<class Format>(Format) { return Format::kMax; });
}

std::string_view name_of(DType type) { return kSpellings.at(static_cast<std::size_t>(type))[0]; }

std::optional<DType> parse_dtype(std::string_view name) {
  const std::string lower = lower_case(name);
  for (std::size_t type = 0; type < kSpellings.size() && !name.empty(); ++type) {
    if (std::ranges::count(kSpellings[type], lower) != 0) {
      return static_cast<DType>(type);
    }
  }
  return std::nullopt;
}

double round_to(double value, DType type) {
  return with_format(type, [&](auto format) { return format.round(value); });
}

double ulp(double value, DType type) {
  return with_format(type, [&](auto format) { return format.spacing(value); });
}

double from_bits(std::uint64_t bits, DType type) {
  return with_format(type, [&]<class Format>(Format) {
    return Format::decode(static_cast<typename Format::Bits>(bits));
  });
}

std::uint64_t to_bits(double value, DType type) {
  return with_format(type, [&](auto format) -> std::uint64_t { return format.encode(value); });
}

}  // namespace vkbench
