#include "base/hash.h"

#include <fmt/format.h>
#include <xxhash.h>

namespace vkbench {

std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::uint64_t hash_text(std::string_view text, std::uint64_t seed) {
  return hash_bytes(std::as_bytes(std::span(text)), seed);
}

std::string format_hash(std::uint64_t hash) { return fmt::format("h{:016x}", hash); }

}  // namespace vkbench
