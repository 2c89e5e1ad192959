#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "result/columns.h"
#include "result/row.h"
#include "result/sheet.h"
#include "result/spelling.h"

namespace vkbench {

// A results file's cells by the names of their columns, as typed values. Rows count from 1.
class Records {
 public:
  // An index into kKnownColumns, found as the caller compiles.
  struct Column {
    consteval Column(const char* name);
    std::size_t index = 0;
  };

  explicit Records(const Sheet& sheet);

  bool has(Column column) const;
  bool is_survey() const;
  // False for the header of a second file that was joined on. Throws for a row of the wrong width.
  bool holds_result(std::size_t row) const;

  std::string text(std::size_t row, Column column) const;
  std::optional<double> number(std::size_t row, Column column) const;
  std::optional<std::uint64_t> count(std::size_t row, Column column) const;
  Fields params(std::size_t row) const { return fields(row, params_); }
  Fields tunables(std::size_t row) const { return fields(row, tunables_); }
  Fields statistics(std::size_t row) const { return fields(row, statistics_); }

  [[noreturn]] void fail(std::size_t row, Column column, std::string_view problem) const;

 private:
  struct Named {
    std::string name;
    std::size_t position = 0;
  };

  void read_header();
  void learn_spelling();
  Fields fields(std::size_t row, const std::vector<Named>& columns) const;
  std::string plain(std::size_t row, std::size_t position) const;
  [[noreturn]] void fail_at(std::size_t row, std::size_t position, std::string_view problem) const;

  const Sheet& sheet_;
  std::vector<std::size_t> positions_;  // In the sheet, of each Column.
  std::vector<Named> params_;
  std::vector<Named> tunables_;
  std::vector<Named> statistics_;
  NumberSpelling spelling_;
};

consteval Records::Column::Column(const char* name) {
  while (kKnownColumns.at(index) != name) {
    ++index;
  }
}

}  // namespace vkbench
