#include "expr/advice.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"

namespace vkbench {

std::string_view advice_for(std::string_view rest) {
  constexpr std::string_view kSelect = "write select(condition, a, b) for a choice";
  constexpr std::string_view kQuotes = "names and types take no quotes";
  constexpr auto kAdvice = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"&&", "write 'and'"},
      {"||", "write 'or'"},
      {"!", "write 'not'"},
      {"~", "write -1 - a to invert the bits of a"},
      {"?", kSelect},
      {"if ", kSelect},
      {"=", "write == to compare"},
      {";", "write one statement to a line, with no ';'"},
      {"[", "write the indices of a tensor as x[i, j]"},
      {"$", "a name needs no '$' here"},
      {"'", kQuotes},
      {"\"", kQuotes},
      {"/*", "a comment starts with #"},
  });
  // A typographic minus or a no-break space, pasted from a page, looks like the real one.
  if (!rest.empty() && (rest[0] & 0x80) != 0) {
    return "the character there is not ASCII";
  }
  const auto* found = std::ranges::find_if(
      kAdvice, [&](const auto& entry) { return rest.starts_with(entry.first); });
  return found == kAdvice.end() ? "" : found->second;
}

std::string excerpt(std::string_view text) {
  text = trimmed(text.substr(0, text.find_first_of("\r\n")));
  const std::string start = fmt::format("{:.40}", text);
  return start.size() < text.size() ? start + "..." : start;
}

}  // namespace vkbench
