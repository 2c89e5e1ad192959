#include "numerics/value.h"

#include <fmt/format.h>

#include <cmath>

namespace vkbench {
namespace {

[[noreturn]] void expected(std::string_view kind, const Value& value, const Location& where) {
  throw UserError(where,
                  fmt::format("expected {}, got {}{}", kind,
                              std::holds_alternative<DType>(value)       ? "the type "
                              : std::holds_alternative<BlockType>(value) ? "the block format "
                                                                         : "",
                              to_string(value)));
}

}  // namespace

bool is_integral(const Value& value) {
  return is_number(value) && !std::holds_alternative<double>(value);
}

bool is_number(const Value& value) {
  return !is_type(value) && !std::holds_alternative<Word>(value);
}

bool is_type(const Value& value) {
  return std::holds_alternative<DType>(value) || std::holds_alternative<BlockType>(value);
}

std::uint64_t as_bits(const Value& value, const Location& where) {
  const auto* bits = std::get_if<std::uint64_t>(&value);
  return bits != nullptr ? *bits : static_cast<std::uint64_t>(as_integer(value, where));
}

std::int64_t as_integer(const Value& value, const Location& where) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) {
    return *integer;
  }
  if (const auto* bits = std::get_if<std::uint64_t>(&value); bits != nullptr && *bits >> 63 == 0) {
    return static_cast<std::int64_t>(*bits);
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
  return std::visit(
      [&]<class Held>(const Held& held) -> double {
        if constexpr (std::is_arithmetic_v<Held>) {
          return static_cast<double>(held);
        }
        expected("a number", value, where);
      },
      value);
}

bool as_boolean(const Value& value, const Location& where) {
  if (!is_number(value) || (as_real(value, where) != 0 && as_real(value, where) != 1)) {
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
  if (const auto* bits = std::get_if<std::uint64_t>(&value)) {
    return *bits >> 63 == 0 ? std::to_string(*bits) : fmt::format("{:#x}", *bits);
  }
  if (const auto* block = std::get_if<BlockType>(&value)) {
    return block->name;
  }
  if (const auto* word = std::get_if<Word>(&value)) {
    return word->text;
  }
  return std::to_string(std::get<std::int64_t>(value));
}

}  // namespace vkbench
