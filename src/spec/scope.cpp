#include "spec/scope.h"

#include <fmt/ranges.h>

#include <cmath>
#include <exception>

namespace vkbench::spec {
namespace {

template <typename Convert>
auto evaluate_as(Convert convert, const Expression& expression, const Scope& scope) {
  try {
    return convert(expression.evaluate(scope), expression.where());
  } catch (const UserError& error) {
    throw UserError(error.what() + values_behind(expression, scope));
  }
}

void apply_let(const Let& let, Scope& scope) {
  if (let.shape.empty()) {
    scope.insert_or_assign(let.name, value_of(let.values.front(), scope));
    scope.tables.erase(let.name);
    return;
  }
  Table table{let.shape};
  for (const Expression& item : let.values) {
    as_real(table.values.emplace_back(value_of(item, scope)), item.where());
  }
  scope.tables[let.name] = std::make_shared<const Table>(std::move(table));
  scope.erase(let.name);
}

}  // namespace

std::vector<std::string> Let::names() const {
  std::vector<std::string> all;
  for (const Expression& value : values) {
    std::ranges::move(value.names(), std::back_inserter(all));
  }
  return all;
}

Scope device_scope(const DeviceFacts& device) {
  Scope scope{
      {"device.subgroup_size", device.subgroup_size},
      {"device.max_invocations", device.max_invocations},
      {"device.max_groups", device.max_groups},
      {"device.shared_bytes", device.shared_bytes},
      {"device.max_binding_bytes", device.max_binding_bytes},
      {"device.memory_bytes", device.memory_bytes},
      // A tensor of this size leaves room for its guard zone, and for timing a few like it.
      {"device.tensor_budget", std::min(device.max_binding_bytes / 2, device.memory_bytes / 16)},
      {"device.is_cpu", device.is_cpu},
      {"device.id", device.id}};
  scope.features = device.features;
  return scope;
}

std::vector<std::string> names_in(const Scope& scope) {
  std::vector<std::string> names;
  for (const auto& entry : scope) {
    names.push_back(entry.first);
  }
  return names;
}

std::string values_behind(const Expression& expression, const Scope& scope) {
  std::vector<std::string> values;
  for (const std::string& name : expression.names()) {
    if (const auto found = scope.find(name); found != scope.end()) {
      values.push_back(name + " = " + to_string(found->second));
    }
  }
  return values.empty() ? "" : fmt::format(" ({})", fmt::join(values, ", "));
}

Value value_of(const Expression& expression, const Scope& scope) {
  return evaluate_as([](const Value& value, const Location&) { return value; }, expression, scope);
}

std::int64_t integer_of(const Expression& expression, const Scope& scope) {
  return evaluate_as(as_integer, expression, scope);
}

bool holds(const Expression& condition, const Scope& scope) {
  return evaluate_as(as_boolean, condition, scope);
}

std::int64_t integer_at_least(std::int64_t least, const std::string& what,
                              const Expression& expression, const Scope& scope) {
  const std::int64_t value = integer_of(expression, scope);
  if (value < least) {
    const bool is_name = scope.contains(expression.text());
    throw UserError(
        expression.where(),
        fmt::format("{} must be at least {}, but '{}' is {}{}", what, least, expression.text(),
                    value, is_name ? "" : values_behind(expression, scope)));
  }
  return value;
}

double amount_of(const std::string& what, const Expression& expression, const Scope& scope) {
  const double value = evaluate_as(as_real, expression, scope);
  if (!std::isfinite(value) || value < 0) {
    throw UserError(expression.where(),
                    fmt::format("{} must be finite and not negative, but is {}{}", what, value,
                                values_behind(expression, scope)));
  }
  return value;
}

const Expression* apply_lets(std::span<const Let> lets, std::span<const Expression> conditions,
                             Scope& scope) {
  std::exception_ptr first_failure;
  for (const Let& let : lets) {
    try {
      apply_let(let, scope);
    } catch (const UserError&) {
      scope.erase(let.name);
      scope.tables.erase(let.name);
      first_failure = first_failure ? first_failure : std::current_exception();
    }
  }
  for (const Expression& condition : conditions) {
    try {
      if (!holds(condition, scope)) {
        return &condition;
      }
    } catch (const UserError&) {
      first_failure = first_failure ? first_failure : std::current_exception();
    }
  }
  if (first_failure) {
    std::rethrow_exception(first_failure);
  }
  return nullptr;
}

}  // namespace vkbench::spec
