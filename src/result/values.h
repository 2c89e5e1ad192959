#pragma once

#include <optional>
#include <string>
#include <string_view>

// The text of a row's values.
namespace vkbench {

// The whole text as a number, with a decimal point; `inf` and `nan` are numbers.
std::optional<double> parse_number(std::string_view text);

// One spelling for each value of a param or tunable: "1.0", "1" and "1E+00" give "1".
std::string canonical_value(std::string_view text);

// Valid UTF-8 with no control character but the line feed: safe for a terminal and for XML.
std::string printable(std::string_view text);
// The same, with spaces for line feeds.
std::string printable_line(std::string_view text);

// Of text that is printable and not empty.
std::string_view first_character(std::string_view text);

}  // namespace vkbench
