#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

namespace vkbench {

enum class DType : std::uint8_t { f16, bf16, f32, f64, i8, u8, i16, u16, i32, u32 };

std::size_t size_of(DType type);
bool is_integer(DType type);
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
