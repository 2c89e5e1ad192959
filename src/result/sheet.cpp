#include "result/sheet.h"

#include <csv.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "base/error.h"
#include "base/text.h"

namespace vkbench {
namespace {

constexpr int kMostLinesAboveHeader = 20;
constexpr std::size_t kMostColumns = 1000;

// Takes the first line off `text`, with its ending.
std::string_view take_line(std::string_view& text, char ending) {
  const std::size_t end = text.find(ending);
  const std::string_view line = text.substr(0, end == std::string_view::npos ? end : end + 1);
  text.remove_prefix(line.size());
  return line;
}

// A table of one column has none, and a comma there belongs to a number.
char separator_of(std::string_view header) {
  const auto count = [&](char c) { return std::ranges::count(header, c); };
  return std::max({';', ',', '\t', '|'}, [&](char a, char b) { return count(a) < count(b); });
}

}  // namespace

Sheet::Sheet(std::string_view bytes, std::string file, const Header& header)
    : file_(std::move(file)) {
  if (bytes.find('\0') != std::string_view::npos) {
    throw UserError({file_}, "not UTF-8 text; from a spreadsheet, save it as \"CSV UTF-8\"");
  }
  bytes = without_bom(bytes);
  ends_in_line_break_ = bytes.ends_with('\n') || bytes.ends_with('\r');
  const char ending = bytes.find('\n') == std::string_view::npos ? '\r' : '\n';

  std::string_view line = take_line(bytes, ending);
  for (; !header.matches(lower_case(line)); line = take_line(bytes, ending)) {
    if (++line_ > kMostLinesAboveHeader) {
      throw UserError({file_}, header.missing);
    }
  }

  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> release(&parser, csv_free);
  csv_set_delim(&parser, separator_of(line));
  csv_set_blk_size(&parser, 1 << 20);
  const auto on_cell = [](void* cell, std::size_t size, void* self) {
    Sheet& sheet = *static_cast<Sheet*>(self);
    sheet.text_ += trimmed({static_cast<const char*>(cell), size});
    sheet.starts_.push_back(static_cast<std::uint32_t>(sheet.text_.size()));
  };
  const auto on_row = [](int, void* self) { static_cast<Sheet*>(self)->end_row(); };

  text_.reserve(line.size() + bytes.size());
  rows_.push_back({0, line_});
  for (; !line.empty(); line = take_line(bytes, ending), ++line_) {
    if (rows_.back().line == line_ && trimmed(line).empty()) {
      ++rows_.back().line;
    } else if (csv_parse(&parser, line.data(), line.size(), on_cell, on_row, this) != line.size()) {
      throw UserError({file_, line_}, "a quotation mark is out of place");
    }
  }
  if (csv_fini(&parser, on_cell, on_row, this) != 0) {
    fail(rows(), "a quoted cell never ends; if the run was cut off, finish it with --resume");
  }
  if (width(0) > kMostColumns) {
    fail(0, "more than the limit of " + std::to_string(kMostColumns) + " columns");
  }
}

void Sheet::end_row() {
  RowStart& row = rows_.back();
  if (starts_[row.first] == text_.size()) {  // Only separators.
    starts_.resize(row.first + 1);
    row.line = line_ + 1;
  } else {
    rows_.push_back({static_cast<std::uint32_t>(starts_.size() - 1), line_ + 1});
  }
}

void Sheet::fail(std::size_t row, const std::string& message) const {
  throw UserError(where(row), message);
}

}  // namespace vkbench
