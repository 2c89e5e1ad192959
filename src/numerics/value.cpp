#include "numerics/value.h"

#include <fmt/format.h>

#include <cmath>

namespace vkbench {
namespace {

[[noreturn]] void expected(std::string_view kind, const Value& value, const Location& where) {
  throw UserError(where, fmt::format("expected {}, got {}{}", kind,
                                     std::holds_alternative<DType>(value) ? "the type " : "",
                                     to_string(value)));
}

}  // namespace

std::int64_t as_integer(const Value& value, const Location& where) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) {
    return *integer;
  }
  const double real = as_real(value, where);
  if (real != std::floor(real)) {
    expected("an integer", value, where);
  }
  if (real < -0x1p63 || real >= 0x1p63) {
    expected("an integer that fits 64 bits", value, where);
  }
  return static_cast<std::int64_t>(real);
}

double as_real(const Value& value, const Location& where) {
  if (std::holds_alternative<DType>(value)) {
    expected("a number", value, where);
  }
  return std::visit([](auto number) { return static_cast<double>(number); }, value);
}

bool as_boolean(const Value& value, const Location& where) {
  if (std::holds_alternative<DType>(value) ||
      (as_real(value, where) != 0 && as_real(value, where) != 1)) {
    expected("true or false", value, where);
  }
  return as_real(value, where) != 0;
}

DType as_type(const Value& value, const Location& where) {
  if (!std::holds_alternative<DType>(value)) {
    expected("a type such as f32", value, where);
  }
  return std::get<DType>(value);
}

std::string to_string(const Value& value) {
  if (const auto* type = std::get_if<DType>(&value)) {
    return std::string(name_of(*type));
  }
  if (const auto* real = std::get_if<double>(&value)) {
    const std::string text = std::isnan(*real) ? "nan" : fmt::format("{}", *real);
    return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
  }
  if (const auto* boolean = std::get_if<bool>(&value)) {
    return *boolean ? "true" : "false";
  }
  return std::to_string(std::get<std::int64_t>(value));
}

}  // namespace vkbench
