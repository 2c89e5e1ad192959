#include "protocol/poison.h"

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

std::uint32_t nan_word(DType type, std::uint32_t salt) {
  // Ends in binary 01: a NaN from arithmetic has a payload of all zeros or all ones.
  const std::uint32_t tag = salt << 2U | 1U;
  switch (type) {
    case DType::f8_e4m3:  // Its only NaNs differ by their sign, and arithmetic gives the other.
      return repeated(0xFFU, type);
    case DType::f8_e5m2:
      return repeated(0xFDU, type);
    case DType::f16:
      return repeated(0x7E00U | (tag & 0x1FFU), type);
    case DType::bf16:
      return repeated(0x7FC0U | (tag & 0x3FU), type);
    case DType::f32:
    case DType::f64:
      return 0x7FF80000U | (tag & 0x7FFFFU);
    default:
      return (0xA0U | (salt & 0xFU)) * 0x01010101U;
  }
}

}  // namespace

std::uint32_t poison_word(DType type, PoisonKind kind, std::uint32_t salt) {
  const auto word = [&](double value) { return repeated(to_bits(value, type), type); };
  const double step = salt % 32;
  // Integers saturate; a float stays far enough from infinity to be worked on.
  const auto extreme = [&](double sign) {
    return is_integer(type)
               ? round_to(sign * 1e30, type) - sign * step * (is_wide_integer(type) ? 0x1p32 : 1)
               : sign * std::min(0.625 * largest_finite(type), 1e30) * (1 + step / 64);
  };
  switch (kind) {
    case PoisonKind::nan:
      return nan_word(type, salt);
    case PoisonKind::highest:
      return word(extreme(1));
    case PoisonKind::lowest:
      return word(extreme(-1));
    case PoisonKind::everyday: {
      const bool negative = salt % 2 == 1 && extreme(-1) < 0;
      return word((negative ? -1 : 1) * (is_integer(type)
                                             ? (37 + step) * (is_wide_integer(type) ? 0x1p32 : 1)
                                             : 1.3 + step / 16));
    }
    default:
      return 0;
  }
}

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
