#include "result/spelling.h"

#include <algorithm>

namespace vkbench {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// "1,500" or "-12,345,678", for the mark ','.
bool is_grouped(std::string_view text, char mark) {
  if (text.starts_with('-')) {
    text.remove_prefix(1);
  }
  if (text.size() < 5 || text.size() % 4 == 0 || text.front() == '0') {
    return false;
  }
  for (std::size_t i = 0; i < text.size(); ++i) {
    if ((text.size() - i) % 4 == 0 ? text[i] != mark : !is_digit(text[i])) {
      return false;
    }
  }
  return true;
}

// What a cell says by itself.
struct Marks {
  char last = '\0';  // Its last point or comma; 0 if it has none or is no number.
  bool repeated = false;
  bool may_group = false;

  char other() const { return last == '.' ? ',' : '.'; }
};

Marks marks_of(std::string_view cell) {
  std::size_t at = std::string_view::npos;
  std::size_t count = 0;
  for (std::size_t i = 0; i < cell.size(); ++i) {
    const char c = cell[i];
    if (c == '.' || c == ',') {
      at = i;
      ++count;
    } else if (!is_digit(c) && c != '-' && c != '+' && c != 'e' && c != 'E') {
      return {};
    }
  }
  if (count == 0) {
    return {};
  }
  const Marks marks{cell[at], count > 1, is_grouped(cell, cell[at])};
  return count == 1 || marks.may_group || is_grouped(cell.substr(0, at), marks.other()) ? marks
                                                                                        : Marks{};
}

}  // namespace

void NumberSpelling::learn_from(std::string_view cell) {
  // A number with an exponent proves nothing: some programs leave those as text.
  const Marks marks = marks_of(cell);
  if (marks.last != '\0' && !marks.may_group && cell.find('e') == std::string_view::npos) {
    (marks.last == '.' ? has_decimal_point_ : has_decimal_comma_) = true;
  }
}

std::optional<std::string> NumberSpelling::plain(std::string_view cell) const {
  std::string text(cell);
  const Marks marks = marks_of(cell);
  if (marks.last == '\0') {
    return text;
  }
  char decimal = marks.last;
  if (marks.may_group && marks.last == ',') {
    if (!marks.repeated && has_decimal_point_ == has_decimal_comma_) {
      return std::nullopt;
    }
    decimal = marks.repeated || has_decimal_point_ ? '.' : ',';
  } else if (marks.may_group) {
    // Beside decimal commas, "1.500" is a grouped 1500 or a 1.5 that was left as we wrote it.
    // Beside points, "1.234.567" is what a spreadsheet that expects commas makes of 1.234567.
    if (marks.repeated ? has_decimal_point_ || !has_decimal_comma_ : has_decimal_comma_) {
      return std::nullopt;
    }
    decimal = marks.repeated ? ',' : '.';
  }
  std::erase(text, decimal == '.' ? ',' : '.');
  std::ranges::replace(text, ',', '.');
  return text;
}

}  // namespace vkbench
