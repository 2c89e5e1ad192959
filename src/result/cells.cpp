#include "result/cells.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/text.h"
#include "result/values.h"

namespace vkbench {
namespace {

// Stands for a line break, so that a row is one line and a cut-off row is plain to see.
constexpr std::string_view kLineFeedSymbol = "\u240A";

// A spreadsheet takes a cell that starts with an apostrophe as text.
bool needs_apostrophe(std::string_view text) {
  const std::size_t first = text.find_first_not_of('\'');
  return first != std::string_view::npos &&
         std::string_view("=+-@").find(text[first]) != std::string_view::npos &&
         !std::isfinite(parse_number(text).value_or(NAN));
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  std::size_t at = text.find(from);
  if (at == std::string::npos) {
    return text;
  }
  std::string result;
  std::size_t done = 0;
  for (; at != std::string::npos; at = text.find(from, done)) {
    result.append(text, done, at - done).append(to);
    done = at + from.size();
  }
  return result.append(text, done);
}

}  // namespace

void CsvBuilder::text(std::string_view value) {
  std::string cell = replaced(std::string(trimmed(printable(value))), "\n", kLineFeedSymbol);
  if (needs_apostrophe(cell)) {
    cell.insert(0, 1, '\'');
  }
  if (std::ranges::any_of(cell, [](char c) { return c == ',' || c == ';' || c == '"'; })) {
    bytes_.append(1, '"').append(replaced(std::move(cell), "\"", "\"\"")).append("\",");
  } else {
    bytes_.append(cell).append(1, ',');
  }
}

void CsvBuilder::number(std::optional<double> value) {
  if (value && !std::isfinite(*value)) {
    exact(*value);
    return;
  }
  if (value) {
    std::array<char, 32> digits{};
    char* first = digits.data();
    char* end =
        std::to_chars(first, first + digits.size(), *value, std::chars_format::general, 7).ptr;
    bytes_.append(first, end);
  }
  bytes_ += ',';
}

void CsvBuilder::exact(double value) {
  bytes_
      .append(std::isnan(value)    ? "nan"
              : value == -HUGE_VAL ? kMinusInfinity
                                   : fmt::format("{}", value))
      .append(1, ',');
}

void CsvBuilder::integer(std::uint64_t value) {
  bytes_.append(std::to_string(value)).append(1, ',');
}

void CsvBuilder::fields(const std::vector<std::string>& names, const Fields& values) {
  for (const std::string& name : names) {
    text(value_of(values, name));
  }
}

void CsvBuilder::list(std::span<const std::string> items) {
  std::string joined;
  for (const std::string& item : items) {
    joined.append(&item == items.data() ? "" : "|");
    joined.append(replaced(replaced(item, "\\", "\\\\"), "|", "\\|"));
  }
  text(joined);
}

void CsvBuilder::end_row() { bytes_.back() = '\n'; }

std::vector<std::string> list_items(std::string_view text) {
  std::vector<std::string> items(text.empty() ? 0 : 1);
  for (; !text.empty(); text.remove_prefix(1)) {
    const bool escaped = text.starts_with("\\|") || text.starts_with("\\\\");
    text.remove_prefix(escaped ? 1 : 0);
    if (text[0] == '|' && !escaped) {
      items.emplace_back();
    } else {
      items.back() += text[0];
    }
  }
  return items;
}

std::string cell_text(std::string_view cell) {
  if (cell.starts_with('\'') && needs_apostrophe(cell.substr(1))) {
    cell.remove_prefix(1);
  }
  return replaced(std::string(cell), kLineFeedSymbol, "\n");
}

}  // namespace vkbench
