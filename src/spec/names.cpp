#include "spec/names.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "base/text.h"

namespace vkbench::spec {

bool is_identifier(std::string_view text) {
  const auto is_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  return !text.empty() && std::ranges::all_of(text, is_word) &&
         std::isdigit(static_cast<unsigned char>(text.front())) == 0;
}

std::vector<std::string> names_before_lets(const Spec& spec) {
  std::vector<std::string> names = names_of(spec.params);
  std::ranges::move(names_in(device_scope({})), std::back_inserter(names));
  return names;
}

void check_known(const std::string& name, const std::vector<std::string>& valid,
                 std::string_view what, const Location& where) {
  if (!contains(valid, name)) {
    throw UserError(where, fmt::format("unknown {} '{}'{}", what, name, suggestion(name, valid)));
  }
}

void check_label(const Tree& entry) {
  const auto is_separator = [](unsigned char c) { return c == ',' || std::iscntrl(c) != 0; };
  if (entry.key.empty() || std::ranges::any_of(entry.key, is_separator)) {
    throw UserError(
        entry.where,
        fmt::format("'{}' cannot be a name: it must be one line, with no comma", entry.key));
  }
}

void Names::check_new(const Tree& entry, const std::vector<std::string>& taken) {
  std::string_view fault;
  if (!is_identifier(entry.key)) {
    fault = "use letters, digits and '_', and don't start with a digit";
  } else if (is_reserved_name(entry.key)) {
    fault = "expressions already give it a meaning";
  } else if (contains(taken, entry.key)) {
    fault = "the spec already uses it for something else";
  } else {
    return;
  }
  throw UserError(entry.where, fmt::format("'{}' cannot be a name here: {}", entry.key, fault));
}

Expression Names::expression(std::string_view text, const Location& where) const {
  Expression parsed(trimmed(text), where);
  parsed.check_names(names_);
  return parsed;
}

Expression Names::expression(const Tree& value) const {
  return expression(value.text(), value.text_where());
}

std::optional<Expression> Names::optional_expression(const Tree& map, std::string_view key) const {
  const std::optional<Tree> value = map.find(key);
  return value ? std::optional(expression(*value)) : std::nullopt;
}

std::vector<Expression> Names::expressions(const Tree& list) const {
  std::vector<Expression> parsed;
  for (const Tree& item : list.items()) {
    parsed.push_back(expression(item));
  }
  return parsed;
}

ValueList Names::values(const Tree& list) const {
  const std::vector<Tree> items = list.items();
  if (items.empty()) {
    throw UserError(list.where, fmt::format("'{}' needs at least one value", list.key));
  }
  ValueList parsed;
  for (const Tree& item : items) {
    parsed.append(item.text(), item.text_where());
  }
  parsed.check_names(names_);
  return parsed;
}

std::vector<Let> Names::lets(const Tree& map, const std::vector<std::string>& taken) {
  std::vector<Let> parsed;
  for (const Tree& entry : map.entries()) {
    check_new(entry, taken);
    parsed.push_back({entry.key, expression(entry)});
    add(entry.key);
  }
  return parsed;
}

}  // namespace vkbench::spec
