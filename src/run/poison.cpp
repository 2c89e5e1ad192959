#include "run/poison.h"

#include <algorithm>

#include "numerics/parallel.h"

namespace vkbench {
namespace {

std::uint32_t repeated(std::uint64_t bits, DType type) {
  switch (size_of(type)) {
    case 1:
      return static_cast<std::uint8_t>(bits) * 0x01010101U;
    case 2:
      return static_cast<std::uint16_t>(bits) * 0x00010001U;
    case 4:
      return static_cast<std::uint32_t>(bits);
    default:
      return static_cast<std::uint32_t>(bits >> 32U);
  }
}

}  // namespace

std::uint32_t poison_word(DType type, PoisonKind kind, std::uint32_t salt) {
  const bool nan = kind == PoisonKind::nan;
  // Ends in binary 01: a NaN from arithmetic has a payload of all zeros or all ones.
  const std::uint32_t tag = salt << 2U | 1U;
  switch (type) {
    case DType::f16:
      return repeated((nan ? 0x7E00U : 0x7A00U) | (tag & 0x1FFU), type);
    case DType::bf16:
      return repeated((nan ? 0x7FC0U : 0x7140U) | (tag & 0x3FU), type);
    case DType::f32:
    case DType::f64:
      return (nan ? 0x7FF80000U : 0x71480000U) | (tag & 0x7FFFFU);
    default:
      return ((nan ? 0xA0U : 0x50U) | (salt & 0xFU)) * 0x01010101U;
  }
}

std::uint32_t mild_word(DType type) { return repeated(to_bits(3.375, type), type); }

std::uint64_t element_bits(std::uint32_t word, DType type) {
  return word * 0x100000001ULL >> (64 - 8 * size_of(type));
}

void fill_with(std::span<std::byte> bytes, std::uint32_t word) {
  const std::size_t whole = bytes.size() / sizeof word;
  auto* const words = reinterpret_cast<std::uint32_t*>(bytes.data());
  parallel_pieces(whole, 1 << 20, [&](std::size_t begin, std::size_t end) {
    std::fill(words + begin, words + end, word);
  });
  std::ranges::copy(std::as_bytes(std::span(&word, 1)).first(bytes.size() % sizeof word),
                    bytes.subspan(whole * sizeof word).begin());
}

}  // namespace vkbench
