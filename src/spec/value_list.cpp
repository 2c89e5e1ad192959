#include "spec/value_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "spec/limits.h"
#include "spec/scope.h"

namespace vkbench::spec {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

std::size_t find_outside_parentheses(std::string_view text, std::string_view mark) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += text[i] == '(' || text[i] == '[' ? 1 : (text[i] == ')' || text[i] == ']' ? -1 : 0);
    if (depth == 0 && text.substr(i).starts_with(mark)) {
      return i;
    }
  }
  return kNowhere;
}

Value converted(const Value& value, const Value& example, const Location& where) {
  if (std::holds_alternative<std::int64_t>(example)) {
    return as_integer(value, where);
  }
  if (std::holds_alternative<double>(example)) {
    return as_real(value, where);
  }
  if (std::holds_alternative<std::uint64_t>(example)) {
    return as_bits(value, where);
  }
  if (is_type(example)) {
    return is_type(value) ? value : as_type(value, where);
  }
  if (std::holds_alternative<Word>(example)) {
    return std::holds_alternative<Word>(value)
               ? value
               : throw UserError(where, fmt::format("expected a word such as {}, got {}",
                                                    to_string(example), to_string(value)));
  }
  return as_boolean(value, where);
}

bool is_plain_number(std::string_view text) {
  const std::size_t exponent = std::min(text.find_first_of("eE"), text.size());
  const auto digits = [](std::string_view part) {
    return part.find_first_not_of("0123456789.", part.starts_with('-') ? 1 : 0) == kNowhere;
  };
  return digits(text.substr(0, exponent)) &&
         digits(text.substr(std::min(exponent + 1, text.size())));
}

void check_length(std::size_t length, const Location& where) {
  if (length > kMaxListLength) {
    throw UserError(where, fmt::format("a list is limited to {} values", kMaxListLength));
  }
}

}  // namespace

ValueList::Item ValueList::parse_item(std::string_view text, const Location& where,
                                      const Definitions& definitions) {
  if (text.empty()) {
    throw UserError(where, "a value is missing; lists look like 64,128 or 1..8 or 32..4096:x2");
  }
  const std::size_t dots = find_outside_parentheses(text, "..");
  if (dots == kNowhere) {
    return {Expression(text, where, definitions)};
  }
  const std::string_view first = trimmed(text.substr(0, dots));
  const std::string_view rest = text.substr(dots + 2);
  const std::size_t colon = rest.find(':');
  const std::string_view last = trimmed(rest.substr(0, colon));
  const std::string_view step = colon == kNowhere ? "+1" : trimmed(rest.substr(colon + 1));
  if (first.empty() || last.empty() || last.starts_with('.') || step.size() < 2 ||
      std::string_view("+x*").find(step.front()) == kNowhere) {
    throw UserError(where,
                    fmt::format("'{}' is no range; write 1..8, 64..512:+64 or 32..4096:x2", text));
  }
  return {Expression(first, where, definitions),
          Range{Expression(last, where, definitions),
                Expression(step.substr(1), where, definitions), step.front() != '+'}};
}

bool ValueList::Item::applies(const Scope& scope) const {
  return std::ranges::all_of(conditions,
                             [&](const Expression& each) { return holds(each, scope); });
}

void ValueList::append(std::string_view text, const Location& where, const Definitions& definitions,
                       const std::vector<Expression>& conditions) {
  for (;;) {
    const std::size_t comma = find_outside_parentheses(text, ",");
    items_.push_back(parse_item(trimmed(text.substr(0, comma)), where, definitions));
    items_.back().conditions = conditions;
    check_length(items_.size(), where);
    if (comma == kNowhere) {
      return;
    }
    text.remove_prefix(comma + 1);
  }
}

std::vector<std::int64_t> ValueList::expand(const Expression& first, const Range& range,
                                            const Scope& scope) {
  const std::int64_t start = integer_of(first, scope);
  const std::int64_t last = integer_of(range.last, scope);
  const std::int64_t step = integer_of(range.step, scope);
  if (step < (range.multiplies ? 2 : 1) || (range.multiplies && start < 1)) {
    throw UserError(first.where(), range.multiplies
                                       ? "a range that multiplies needs a start of at least 1 and "
                                         "a factor of at least 2"
                                       : "a range needs a step of at least 1");
  }
  // One that depends on the problem may be empty for some problems.
  if (start > last && first.names().empty() && range.last.names().empty()) {
    throw UserError(first.where(), fmt::format("the range {}..{} is empty", start, last));
  }
  std::vector<std::int64_t> values;
  for (std::int64_t value = start; value <= last;
       value = range.multiplies ? value * step : value + step) {
    values.push_back(value);
    check_length(values.size(), first.where());
    const auto left = static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(value);
    if (range.multiplies ? value > last / step : left < static_cast<std::uint64_t>(step)) {
      break;  // Before the next step can overflow.
    }
  }
  return values;
}

std::vector<Choice> ValueList::evaluate(const Scope& scope, const Value& example) const {
  std::vector<Choice> choices;
  std::set<std::string> seen;
  std::size_t count = 0;
  const auto add = [&](const Value& given, const Item& item) {
    check_length(++count, item.first.where());
    const Value value = converted(given, example, item.first.where());
    const std::string text = to_string(value);
    if (seen.insert(text).second) {
      const bool as_typed = std::holds_alternative<double>(value) && !item.range &&
                            is_plain_number(item.first.text());
      choices.push_back({value, as_typed ? item.first.text() : text});
    }
  };
  for (const Item& item : items_) {
    if (!item.applies(scope)) {
      continue;
    }
    if (item.range) {
      for (const std::int64_t value : expand(item.first, *item.range, scope)) {
        add(value, item);
      }
    } else {
      add(value_of(item.first, scope), item);
    }
  }
  return choices;
}

std::optional<Value> ValueList::example(const Scope& scope) const {
  std::optional<Value> widest;
  for (const Item& item : items_) {
    if (!item.applies(scope)) {
      continue;
    }
    const Value value = item.range ? Value(std::int64_t{0}) : value_of(item.first, scope);
    if (!widest || std::holds_alternative<bool>(*widest) ||
        std::holds_alternative<std::uint64_t>(value) || std::holds_alternative<double>(value)) {
      widest = value;
    }
  }
  return widest;
}

std::vector<Expression> ValueList::expressions() const {
  std::vector<Expression> all;
  for (const Item& item : items_) {
    all.push_back(item.first);
    all.insert(all.end(), item.conditions.begin(), item.conditions.end());
    if (item.range) {
      all.insert(all.end(), {item.range->last, item.range->step});
    }
  }
  return all;
}

std::vector<std::string> ValueList::names() const {
  std::set<std::string> all;
  for (const Expression& expression : expressions()) {
    const std::vector<std::string> used = expression.names();
    all.insert(used.begin(), used.end());
  }
  return {all.begin(), all.end()};
}

void ValueList::check_names(const std::vector<std::string>& known) const {
  for (const Expression& expression : expressions()) {
    expression.check_names(known);
  }
}

std::optional<ValueList> overriding_list(const std::vector<Override>& overrides,
                                         const std::string& name,
                                         const std::vector<std::string>& known,
                                         const Definitions& definitions,
                                         const std::optional<Location>& where) {
  std::optional<ValueList> list;
  for (const Override& given : overrides) {
    if (given.name == name) {
      ValueList& all = list ? *list : list.emplace();
      all.append(given.list, where.value_or(Location{flag_for(name)}), definitions);
      all.check_names(known);
    }
  }
  return list;
}

}  // namespace vkbench::spec
