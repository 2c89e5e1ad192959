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

std::size_t read_choice(const Tree& value, const std::vector<std::string>& names) {
  const std::string name = lower_case(value.text());
  check_known(name, names, value.key, value.where);
  return std::ranges::find(names, name) - names.begin();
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
  Expression parsed(trimmed(text), where, *definitions_);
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

void Names::append(const Tree& list, const std::vector<Expression>& conditions,
                   ValueList& values) const {
  if (list.kind == Tree::Kind::map && list.find("one_of")) {
    list.check_keys({"one_of"});
    return append(list.at("one_of"), conditions, values);
  }
  if (list.kind == Tree::Kind::map) {
    list.check_keys({"values", "if"});
    std::vector<Expression> all = conditions;
    if (const auto condition = optional_expression(list, "if")) {
      all.push_back(*condition);
    }
    return append(list.at("values"), all, values);
  }
  if (list.kind == Tree::Kind::text) {
    return values.append(list.text(), list.text_where(), *definitions_, conditions);
  }
  if (list.items().empty()) {
    throw UserError(list.where, fmt::format("'{}' needs at least one value", list.key));
  }
  for (const Tree& item : list.items()) {
    append(item, conditions, values);
  }
}

ValueList Names::values(const Tree& list) const {
  ValueList parsed;
  append(list, {}, parsed);
  parsed.check_names(names_);
  return parsed;
}

void Names::read_table(const Tree& list, std::size_t axis, Let& table) const {
  const bool is_list = list.kind == Tree::Kind::list;
  if (is_list && table.values.empty() && axis == table.shape.size()) {
    table.shape.push_back(std::ssize(list.children()));
  }
  if (is_list != (axis < table.shape.size()) ||
      (is_list && (list.children().empty() || table.shape[axis] != std::ssize(list.children())))) {
    throw UserError(
        list.where,
        fmt::format("the table '{}' needs lists of equal length, none of them empty", table.name));
  }
  if (!is_list) {
    table.values.push_back(expression(list));
    return;
  }
  for (const Tree& item : list.items()) {
    read_table(item, axis + 1, table);
  }
}

std::vector<Let> Names::lets(const Tree& map, const std::vector<std::string>& taken) {
  std::vector<Let> parsed;
  for (const Tree& entry : map.entries()) {
    check_new(entry, taken);
    read_table(entry, 0, parsed.emplace_back(Let{entry.key}));
    add(entry.key);
  }
  return parsed;
}

}  // namespace vkbench::spec
