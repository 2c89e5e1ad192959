#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace vkbench {

// clang-format off
enum class DType : std::uint8_t {
  f8_e4m3, f8_e5m2, f16, bf16, f32, f64, i8, u8, i16, u16, i32, u32, i64, u64
};
// clang-format on

// A format that packs a run of values into a block of bytes, such as q4_k.
struct BlockType {
  std::string name;
  std::int64_t elements = 1;
  std::int64_t bytes = 1;

  // NOLINTNEXTLINE(modernize-use-nullptr): it mistakes the generated comparison with 0.
  auto operator<=>(const BlockType&) const = default;
};

std::size_t size_of(DType type);
bool is_integer(DType type);
// A double can't hold every value of these.
constexpr bool is_wide_integer(DType type) { return type == DType::i64 || type == DType::u64; }
double largest_finite(DType type);
std::string_view name_of(DType type);

// Also takes other usual spellings: F32, float32, fp16, bfloat16, int8, uint8.
std::optional<DType> parse_dtype(std::string_view name);

// To nearest even. Integers saturate, and NaN gives them 0.
double round_to(double value, DType type);

// The spacing of the type at `value`: 1 for integers.
double ulp(double value, DType type);

double from_bits(std::uint64_t bits, DType type);
std::uint64_t to_bits(double value, DType type);

}  // namespace vkbench
