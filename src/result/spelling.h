#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace vkbench {

// Reads numbers as spreadsheets respell them: "12,5", "1,234.5", "1.234,5". A cell such as "1,500"
// can be read in two ways, so the file's other cells decide.
class NumberSpelling {
 public:
  // To be given every cell that may be a number, before any is read.
  void learn_from(std::string_view cell);

  // The cell with a decimal point and no digit groups, or nothing if that stays ambiguous. A cell
  // that is no number comes back as it is.
  std::optional<std::string> plain(std::string_view cell) const;

 private:
  bool has_decimal_point_ = false;
  bool has_decimal_comma_ = false;
};

}  // namespace vkbench
