#include "base/text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

namespace vkbench {
namespace {

// Levenshtein distance, with a swap of neighbours counted as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before = std::exchange(last, row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] =
          std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string> nearest_name(std::string_view unknown,
                                        std::span<const std::string> valid) {
  constexpr std::size_t kLongestCompared = 64;
  const std::string typed = lower_case(unknown.substr(0, kLongestCompared));
  const auto distance = [&](const std::string& name) {
    return edit_distance(typed, lower_case(name.substr(0, kLongestCompared)));
  };
  const auto nearest = std::ranges::min_element(valid, {}, distance);
  if (nearest == valid.end() || distance(*nearest) > std::max(typed.size(), nearest->size()) / 2) {
    return std::nullopt;
  }
  return *nearest;
}

std::string suggestion(std::string_view unknown, std::span<const std::string> valid) {
  constexpr std::size_t kMostListed = 16;
  if (const auto nearest = nearest_name(unknown, valid)) {
    return fmt::format("; did you mean '{}'?", *nearest);
  }
  return valid.empty() || valid.size() > kMostListed
             ? ""
             : fmt::format("; valid: {}", fmt::join(valid, ", "));
}

std::string format_bytes(std::uint64_t bytes) {
  constexpr std::array kUnits{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  for (; amount >= 1024; ++unit) {
    amount /= 1024;
  }
  return fmt::format("{:.4g} {}", amount, kUnits.at(unit));
}

std::string shell_quoted(std::string_view word) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-+=.,/:").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, plain)) {
    return std::string(word);
  }
  std::string quoted = "'";
  for (const char c : word) {
    quoted += c == '\'' ? "'\\''" : std::string(1, c);
  }
  return quoted + "'";
}

std::string flag_for(std::string name) {
  std::ranges::replace(name, '_', '-');
  return "--" + name;
}

bool contains(std::span<const std::string> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

void add_once(std::vector<std::string>& names, const std::string& name) {
  if (!contains(names, name)) {
    names.push_back(name);
  }
}

std::string_view without_bom(std::string_view text) {
  constexpr std::string_view kBom = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(kBom) ? kBom.size() : 0);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(),
                         [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  return lower;
}

std::string snake_case(const std::string& name) {
  std::string words;
  unsigned char last = '_';
  for (const unsigned char c : name) {
    const bool is_hump =
        std::isupper(c) != 0 && (std::islower(last) != 0 || std::isdigit(last) != 0);
    if ((is_hump || std::isalnum(c) == 0) && !words.ends_with('_')) {
      words += '_';
    }
    if (std::isalnum(c) != 0) {
      words += static_cast<char>(std::tolower(c));
    }
    last = c;
  }
  return words;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kSpace);
  return first == std::string_view::npos
             ? std::string_view{}
             : text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

}  // namespace vkbench
