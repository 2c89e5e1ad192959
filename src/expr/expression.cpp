#include "expr/expression.h"

#include <algorithm>
#include <set>
#include <utility>

#include "expr/parser.h"
#include "expr/resolve.h"
#include "expr/scalar.h"

namespace vkbench {
namespace {

template <class Visit>
void for_each_name(const Node& node, const Visit& visit) {
  if (node.op == Op::name || node.op == Op::element) {
    visit(node);
  }
  for (const NodePtr& operand : node.operands) {
    for_each_name(*operand, visit);
  }
}

// Keeps the first of each.
std::vector<std::string> without_repeats(std::vector<std::string> names) {
  std::set<std::string> seen;
  std::erase_if(names, [&](const std::string& name) { return !seen.insert(name).second; });
  return names;
}

}  // namespace

Expression::Expression(std::string_view text, Location where, const Definitions& definitions)
    : text_(text),
      where_(std::move(where)),
      root_(Resolver(where_.file, definitions).resolve(parse_expression(text_, where_))) {
  require_scalar(*root_, where_.file);
}

Value Expression::evaluate(const Scope& scope) const {
  return evaluate_scalar(*root_, scope, where_.file);
}

std::vector<std::string> Expression::names() const {
  std::vector<std::string> names;
  for_each_name(*root_, [&](const Node& node) { names.push_back(node.name); });
  return without_repeats(std::move(names));
}

void Expression::check_names(const std::vector<std::string>& known) const {
  for_each_name(*root_, [&](const Node& node) {
    if (node.fallback || std::ranges::find(known, node.name) != known.end()) {
      return;
    }
    if (node.op == Op::element) {
      fail_not_table(node, where_.file);
    }
    fail_unknown_name(node.name, known, {where_.file, node.line});
  });
}

Program::Program(std::string_view text, Location first_line, const Definitions& definitions)
    : text_(text), where_(std::move(first_line)) {
  Resolver resolver(where_.file, definitions);
  for (Statement& parsed : parse_statements(text_, where_)) {
    statements_.push_back(resolver.resolve(std::move(parsed)));
  }
  functions_hash_ = resolver.functions_hash();
}

bool Program::reads(const std::string& tensor) const {
  bool found = false;
  for (const Statement& statement : statements_) {
    for_each_name(*statement.value, [&](const Node& node) { found |= node.name == tensor; });
  }
  return found;
}

std::vector<std::string> Program::assigned() const {
  std::vector<std::string> names;
  names.reserve(statements_.size());
  for (const Statement& statement : statements_) {
    names.push_back(statement.target);
  }
  return without_repeats(std::move(names));
}

bool is_reserved_name(std::string_view name) {
  return name == "and" || name == "or" || name == "not" || name == "device" ||
         named_constant(name).has_value();
}

}  // namespace vkbench
