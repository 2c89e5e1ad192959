#include "result/values.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <limits>

#include "base/text.h"

namespace vkbench {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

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
  for (const char32_t code : utf8::utf8to32(utf8::replace_invalid(text))) {
    if (code != '\r') {
      const char32_t shown = code == '\t'                      ? U' '
                             : code != '\n' && is_hidden(code) ? kReplacement
                                                               : code;
      utf8::append(shown, std::back_inserter(clean));
    }
  }
  return clean;
}

std::string_view first_character(std::string_view text) {
  const char* end = text.data();
  utf8::next(end, text.data() + text.size());
  return {text.data(), end};
}

std::string printable_line(std::string_view text) {
  std::string line = printable(text);
  std::ranges::replace(line, '\n', ' ');
  return line;
}

}  // namespace vkbench
