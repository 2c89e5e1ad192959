#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "numerics/dtype.h"

// Poison is a 32-bit word, repeated from a buffer's start.
namespace vkbench {

// A NaN spreads through sums but can vanish in a maximum, and a huge number does the opposite, so
// runs take turns. Integers get two patterns that lie far apart.
enum class PoisonKind : std::uint8_t { nan, huge };

// Nearby salts give different words, and none gives a NaN that arithmetic makes by itself.
std::uint32_t poison_word(DType type, PoisonKind kind, std::uint32_t salt);

// An everyday value, to find out whether a kernel reads what it shouldn't.
std::uint32_t mild_word(DType type);

// What lies between the elements of an input that is a view.
inline std::uint32_t gap_word(DType type, PoisonKind kind) { return poison_word(type, kind, 0); }

// The bits of one element that holds the poison.
std::uint64_t element_bits(std::uint32_t word, DType type);

void fill_with(std::span<std::byte> bytes, std::uint32_t word);

}  // namespace vkbench
