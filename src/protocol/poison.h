#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "numerics/dtype.h"

// What memory holds where a kernel has no business. A word of it is repeated over a buffer.
namespace vkbench {

// Each hides some fault, so runs take turns: a NaN spreads through a sum but vanishes in a maximum
// or a minimum, and only an everyday number is changed by `+= 1`. Integers have a pattern for NaN.
enum class PoisonKind : std::uint8_t { nan, highest, lowest, everyday, zero };

// Nearby salts give different words, and none gives a NaN that arithmetic makes by itself.
std::uint32_t poison_word(DType type, PoisonKind kind, std::uint32_t salt);

// What lies between the elements of an input that is a view.
inline std::uint32_t gap_word(DType type, PoisonKind kind) { return poison_word(type, kind, 0); }

// The bits of one element that holds the poison.
std::uint64_t element_bits(std::uint32_t word, DType type);

void fill_with(std::span<std::byte> bytes, std::uint32_t word);

}  // namespace vkbench
