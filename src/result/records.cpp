#include "result/records.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <set>

#include "base/text.h"
#include "result/cells.h"
#include "result/values.h"

namespace vkbench {
namespace {

constexpr std::size_t kAbsent = std::numeric_limits<std::size_t>::max();

std::string excerpt(std::string_view cell) {
  constexpr std::size_t kLongest = 40;
  return printable_line(cell.substr(0, kLongest)) + (cell.size() > kLongest ? "..." : "");
}

// Undoes a spreadsheet's "TRUE" and "1.00E-06".
std::string as_we_spell(std::string value) {
  if (std::ranges::none_of(value, [](char c) { return c >= 'A' && c <= 'Z'; })) {
    return value;
  }
  if (std::string lower = lower_case(value); lower == "true" || lower == "false") {
    return lower;
  }
  const std::optional<double> number = parse_number(value);
  return number ? fmt::format("{}", *number) : value;
}

}  // namespace

Records::Records(const Sheet& sheet) : sheet_(sheet), positions_(kKnownColumns.size(), kAbsent) {
  read_header();
  learn_spelling();
  // A later format may have other columns, so its number is the better message.
  if (sheet_.rows() > 1 && holds_result(1) && count(1, "format") > kResultsFormat) {
    fail(1, "format", "is newer than this vkbench can read");
  }
  for (std::size_t i = 0; i < kKnownColumns.size(); ++i) {
    const bool of_binade = i >= kFixedColumns.size() + kExtraColumns.size();
    if (positions_[i] == kAbsent && (i < kFixedColumns.size() || (of_binade && is_survey()))) {
      sheet_.fail(0, fmt::format("the column '{}' is missing", kKnownColumns.at(i)));
    }
  }
}

void Records::read_header() {
  std::set<std::string> seen;
  for (std::size_t position = 0; position < sheet_.width(0); ++position) {
    std::string name(trimmed(printable(cell_text(sheet_.cell(0, position)))));
    std::string lower = lower_case(name);
    std::ranges::replace(lower, ' ', '_');
    // A spec's names keep their case, unless a changed prefix shows that it is already lost.
    const std::size_t prefix_size = lower.find('_') + 1;
    const std::string prefix = lower.substr(0, prefix_size);
    std::vector<Named>* family = prefix == kParamPrefix       ? &params_
                                 : prefix == kTunablePrefix   ? &tunables_
                                 : prefix == kStatisticPrefix ? &statistics_
                                                              : nullptr;
    if (family == nullptr || !name.starts_with(prefix)) {
      name = lower;
    }
    const auto known = std::ranges::find(kKnownColumns, name);
    if (family != nullptr) {
      family->push_back({name.substr(prefix_size), position});
    } else if (known != kKnownColumns.end()) {
      positions_[known - kKnownColumns.begin()] = position;
    } else {
      continue;
    }
    if (!seen.insert(name).second) {
      sheet_.fail(0, fmt::format("the column '{}' is there twice", excerpt(name)));
    }
  }
}

void Records::learn_spelling() {
  std::vector<std::size_t> numeric;
  for (const Column column : {Column("time_us"), Column("time_lo_us"), Column("time_hi_us"),
                              Column("gb_per_s"), Column("copy_pct"), Column("max_ulp"),
                              Column("mean_ulp"), Column("tolerance_used"), Column("nmse")}) {
    numeric.push_back(positions_[column.index]);
  }
  for (std::size_t row = 1; row < sheet_.rows(); ++row) {
    for (const std::size_t position : numeric) {
      spelling_.learn_from(sheet_.cell(row, position));
    }
  }
}

bool Records::has(Column column) const { return positions_[column.index] != kAbsent; }

bool Records::is_survey() const { return has("binade_low"); }

bool Records::holds_result(std::size_t row) const {
  const std::size_t columns = sheet_.width(0);
  const std::size_t cells = sheet_.width(row);
  std::size_t as_header = 0;
  while (as_header < columns && sheet_.cell(row, as_header) == sheet_.cell(0, as_header)) {
    ++as_header;
  }
  if (as_header == columns) {
    return false;
  }
  if (cells < columns && row + 1 == sheet_.rows() && !sheet_.ends_in_line_break()) {
    sheet_.fail(row, "the last row is cut off; finish the run with --resume");
  }
  // Some spreadsheets add or drop empty cells at the end of a row.
  bool fits = cells >= columns || cells > positions_[Column("format").index];
  for (std::size_t extra = columns; extra < cells; ++extra) {
    fits = fits && sheet_.cell(row, extra).empty();
  }
  if (!fits) {
    sheet_.fail(row, fmt::format("{} cells, where the header has {}", cells, columns));
  }
  return true;
}

std::string Records::text(std::size_t row, Column column) const {
  return cell_text(sheet_.cell(row, positions_[column.index]));
}

std::string Records::plain(std::size_t row, std::size_t position) const {
  std::optional<std::string> text = spelling_.plain(cell_text(sheet_.cell(row, position)));
  if (!text) {
    fail_at(row, position,
            "is ambiguous: its mark could be a decimal mark or a thousands separator; save the "
            "file with one kind of decimal mark and no separators");
  }
  return std::move(*text);
}

std::optional<double> Records::number(std::size_t row, Column column) const {
  const std::size_t position = positions_[column.index];
  if (sheet_.cell(row, position).empty()) {
    return std::nullopt;
  }
  if (sheet_.cell(row, position) == kMinusInfinity) {
    return -HUGE_VAL;
  }
  const std::optional<double> value = parse_number(plain(row, position));
  if (!value) {
    fail(row, column, "is not a number");
  }
  return value;
}

std::optional<std::uint64_t> Records::count(std::size_t row, Column column) const {
  const std::string_view cell = sheet_.cell(row, positions_[column.index]);
  std::uint64_t whole = 0;
  const char* end = cell.data() + cell.size();
  if (const auto read = std::from_chars(cell.data(), end, whole);
      read.ec == std::errc{} && read.ptr == end) {
    return whole;
  }
  const std::optional<double> value = number(row, column);
  if (!value) {
    return std::nullopt;
  }
  // A spreadsheet shows 11 digits in full, and rounds what is longer.
  if (!(*value >= 0 && *value < 1e11 && *value == std::trunc(*value))) {
    fail(row, column, "is not a whole number with all of its digits");
  }
  return static_cast<std::uint64_t>(*value);
}

Fields Records::fields(std::size_t row, const std::vector<Named>& columns) const {
  Fields fields;
  const auto filled = [&](const Named& column) {
    return !sheet_.cell(row, column.position).empty();
  };
  fields.reserve(std::ranges::count_if(columns, filled));
  for (const Named& column : columns) {
    if (filled(column)) {
      fields.emplace_back(column.name, as_we_spell(plain(row, column.position)));
    }
  }
  return fields;
}

void Records::fail(std::size_t row, Column column, std::string_view problem) const {
  fail_at(row, positions_[column.index], problem);
}

void Records::fail_at(std::size_t row, std::size_t position, std::string_view problem) const {
  sheet_.fail(row, fmt::format("{} '{}' {}", excerpt(sheet_.cell(0, position)),
                               excerpt(sheet_.cell(row, position)), problem));
}

}  // namespace vkbench
