#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <functional>
#include "result/row.h"

namespace vkbench {

// A spreadsheet takes "-inf" for a formula. Other programs read this as the same number.
inline constexpr const char* kMinusInfinity = "-1e999";

// Builds CSV text in which no cell is a formula or holds a line break.
class CsvBuilder {
 public:
  void text(std::string_view value);
  // To 7 digits, which a spreadsheet keeps. None is an empty cell.
  void number(std::optional<double> value);
  // With every digit.
  void exact(double value);
  void integer(std::uint64_t value);
  void list(std::span<const std::string> items);  // Joined by `|`.
  void end_row();

  // A cell for each name, or for its value in the fields.
  template <class List>
  void names(std::string_view prefix, const List& list) {
    for (const auto& name : list) {
      text(std::string(prefix).append(name));
    }
  }
  void fields(const std::vector<std::string>& names, const Fields& values);

  template <class Record, class Member>
  void member(const std::optional<Record>& record, Member part) {
    number(record ? std::optional(static_cast<double>(*record.*part)) : std::nullopt);
  }

  // One cell, with a `|` behind each number, so that no spreadsheet respells a lone one.
  template <class Record>
  void numbers(const std::vector<Record>& records, auto part) {
    for (const Record& record : records) {
      number(std::invoke(part, record));
      bytes_.back() = '|';
    }
    bytes_ += ',';
  }

  std::string take() { return std::move(bytes_); }

 private:
  std::string bytes_;
};

// The value that CsvBuilder::text was given for this cell.
std::string cell_text(std::string_view cell);
// The items that CsvBuilder::list was given for that text.
std::vector<std::string> list_items(std::string_view text);

}  // namespace vkbench
