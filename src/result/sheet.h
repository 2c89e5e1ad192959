#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>
#include "base/error.h"

namespace vkbench {

// The cells of a table, however a spreadsheet has laid them out: with a byte-order mark, any
// line ending, another separator, lines above the header or blank rows.
class Sheet {
 public:
  struct Header {
    std::function<bool(const std::string& line)> matches;  // It gets the line in lower case.
    std::string missing;                                   // The error where no line does.
  };

  // `bytes` is under 4 GiB. `file` is for messages.
  Sheet(std::string_view bytes, std::string file, const Header& header);

  // Row 0 is the header.
  std::size_t rows() const { return rows_.size() - 1; }
  std::size_t width(std::size_t row) const { return rows_[row + 1].first - rows_[row].first; }
  // Empty past the end of the row.
  std::string_view cell(std::size_t row, std::size_t column) const {
    if (column >= width(row)) {
      return {};
    }
    const std::size_t at = rows_[row].first + column;
    return {text_.data() + starts_[at], starts_[at + 1] - starts_[at]};
  }
  bool ends_in_line_break() const { return ends_in_line_break_; }

  Location where(std::size_t row) const { return {file_, rows_[row].line}; }
  [[noreturn]] void fail(std::size_t row, const std::string& message) const;

 private:
  struct RowStart {
    std::uint32_t first = 0;  // In `starts_`.
    int line = 0;
  };

  void end_row();

  std::string file_;
  std::string text_;                      // The cells, end to end.
  std::vector<std::uint32_t> starts_{0};  // In `text_`, with one more for the end.
  std::vector<RowStart> rows_;            // With one more for the row being read.
  int line_ = 1;
  bool ends_in_line_break_ = false;
};

}  // namespace vkbench
