#include "report/c_source.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "result/values.h"

namespace vkbench::c_source {

std::string identifier(std::string name) {
  std::ranges::replace_if(
      name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return name;
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const unsigned char c : text) {
    const bool is_plain = c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '?' && c != '*';
    literal += is_plain ? std::string(1, static_cast<char>(c)) : fmt::format("\\{:03o}", c);
  }
  return literal + '"';
}

Member::Member(std::string name, Kind kind) : name_(identifier(std::move(name))), kind_(kind) {}

void Member::add(std::string_view text) {
  const std::string value(kind_ == Kind::text ? text
                          : text == "true"    ? "1"
                          : text == "false"   ? "0"
                                              : text);
  if (!value.empty() && !std::isfinite(parse_number(value).value_or(NAN))) {
    kind_ = Kind::text;
  } else if (value.find_first_of(".eE") != std::string::npos) {
    kind_ = std::max(kind_, Kind::real);
  }
  values_.push_back(value);
}

std::string Member::declaration() const {
  return fmt::format("{} {}", choose("long long", "double", "const char*"), name_);
}

std::string Member::literal(std::size_t entry, std::string_view if_absent) const {
  const std::string& value = values_[entry];
  return value.empty()         ? std::string(if_absent)
         : kind_ == Kind::text ? string_literal(value)
                               : value;
}

std::string Member::matches(std::string_view pointer) const {
  return fmt::format(fmt::runtime(choose("{1}->{0} == {0}", "(float){1}->{0} == (float){0}",
                                         "{1}->{0} && strcmp({1}->{0}, {0}) == 0")),
                     name_, pointer);
}

std::string_view Member::choose(std::string_view integer, std::string_view real,
                                std::string_view text) const {
  return kind_ == Kind::integer ? integer : kind_ == Kind::real ? real : text;
}

}  // namespace vkbench::c_source
