#include "result/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include "base/text.h"

namespace vkbench {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

struct Character {
  char32_t code = kReplacement;
  std::size_t bytes = 1;
};

Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes == 0) {
    return {lead, 1};
  }
  if (bytes == 1 || bytes > std::min<std::size_t>(4, text.size())) {
    return {};
  }
  char32_t code = lead & (0x7FU >> bytes);
  for (const char next : text.substr(1, bytes - 1)) {
    if ((next & 0xC0) != 0x80) {
      return {};
    }
    code = code << 6 | (next & 0x3F);
  }
  const std::size_t needed = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
  const bool valid = bytes == needed && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
  return valid ? Character{code, bytes} : Character{};
}

// Controls, the marks that reorder or break a line, and the two characters that XML forbids.
bool is_hidden(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

}  // namespace

std::optional<double> parse_number(std::string_view text) {
  double number = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, number);
  return result.ec == std::errc{} && result.ptr == end ? std::optional(number) : std::nullopt;
}

std::string canonical_value(std::string_view text) {
  // Integers stay as they are, since a double can't hold them all.
  if (std::ranges::all_of(text, [](char c) { return c == '-' || (c >= '0' && c <= '9'); })) {
    return std::string(text);
  }
  const std::optional<double> number = parse_number(text);
  if (!number) {
    return lower_case(text);
  }
  if (*number == std::trunc(*number) || std::abs(*number) > std::numeric_limits<float>::max()) {
    return fmt::format("{}", *number);
  }
  // A real reaches the shader as an f32, so the digits that a spreadsheet drops never mattered.
  return fmt::format("{}", static_cast<float>(*number));
}

std::string printable(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) {
    return std::string(text);
  }
  std::string clean;
  while (!text.empty()) {
    const auto [code, bytes] = first_character(text);
    if (code == '\n' || (!is_hidden(code) && code != kReplacement)) {
      clean += text.substr(0, bytes);
    } else if (code != '\r') {
      clean += code == '\t' ? " " : "\uFFFD";
    }
    text.remove_prefix(bytes);
  }
  return clean;
}

std::string printable_line(std::string_view text) {
  std::string line = printable(text);
  std::ranges::replace(line, '\n', ' ');
  return line;
}

}  // namespace vkbench
