#include "spec/text_template.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"

namespace vkbench::spec {
namespace {

std::string type_name(DType type, Language language, const Location& where) {
  if (language == Language::hlsl && size_of(type) == 1) {
    throw UserError(where, fmt::format("HLSL has no type for {}", name_of(type)));
  }
  switch (type) {
    case DType::f16:
      return "float16_t";
    case DType::f32:
      return "float";
    case DType::f64:
      return "double";
    case DType::i8:
      return "int8_t";
    case DType::f8_e4m3:
    case DType::f8_e5m2:
    case DType::u8:
      return "uint8_t";
    case DType::i16:
      return "int16_t";
    case DType::bf16:  // As raw bits, since few devices have the type itself.
    case DType::u16:
      return "uint16_t";
    case DType::i32:
      return "int";
    case DType::i64:
      return "int64_t";
    case DType::u64:
      return "uint64_t";
    case DType::u32:
      break;
  }
  return "uint";
}

std::string real_literal(double value, Language language) {
  if (!std::isfinite(value)) {
    return fmt::format("{}({:#x}u)", language == Language::hlsl ? "asfloat" : "uintBitsToFloat",
                       to_bits(value, DType::f32));
  }
  std::string text = fmt::format("{}", value);
  if (text.find('.') == std::string::npos) {
    text.insert(std::min(text.find('e'), text.size()), ".0");
  }
  return text;
}

std::string source_text(const Value& value, Language language, const Location& where) {
  if (const auto* type = std::get_if<DType>(&value)) {
    return type_name(*type, language, where);
  }
  if (const auto* real = std::get_if<double>(&value)) {
    return real_literal(*real, language);
  }
  if (std::holds_alternative<std::uint64_t>(value)) {
    return to_string(value) + "ul";
  }
  return is_number(value) ? std::to_string(as_integer(value, where)) : to_string(value);
}

}  // namespace

TextTemplate::TextTemplate(const Tree& value, const Names& names) {
  literals_.clear();
  std::string_view rest = value.kind == Tree::Kind::blank ? "" : trimmed(value.text());
  for (std::size_t start = 0; (start = rest.find("$(")) != std::string_view::npos;) {
    literals_.emplace_back(rest.substr(0, start));
    rest.remove_prefix(start + 2);
    std::size_t length = 0;
    for (int depth = 1; depth > 0; ++length) {
      if (length == rest.size()) {
        throw UserError(value.where, fmt::format("a '$(' in '{}' is never closed", value.key));
      }
      depth += rest[length] == '(' ? 1 : (rest[length] == ')' ? -1 : 0);
    }
    expressions_.push_back(names.expression(rest.substr(0, length - 1), value.text_where()));
    rest.remove_prefix(length);
  }
  literals_.emplace_back(rest);
}

std::string TextTemplate::render(const Scope& scope, std::optional<Language> language) const {
  std::string text = literals_.front();
  for (std::size_t i = 0; i < expressions_.size(); ++i) {
    const Value value = value_of(expressions_[i], scope);
    text += language ? source_text(value, *language, expressions_[i].where()) : to_string(value);
    text += literals_[i + 1];
  }
  return text;
}

}  // namespace vkbench::spec
