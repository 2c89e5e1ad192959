#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace vkbench {

// XXH3: the same on every machine. Chain calls by passing one result as the next seed.
std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);
std::uint64_t hash_text(std::string_view text, std::uint64_t seed = 0);

// Led by a letter, so that no spreadsheet takes it for a number.
std::string format_hash(std::uint64_t hash);

}  // namespace vkbench
