#include "expr/definitions.h"

#include <fmt/format.h>

#include "base/text.h"
#include "expr/advice.h"
#include "expr/parser.h"
#include "expr/resolve.h"

namespace vkbench {

void Definitions::define(std::string_view signature, std::string_view body, const Location& where) {
  const NodePtr call = parse_expression(signature, where);
  Function function{{}, parse_expression(body, where), where, std::string(body)};
  for (const NodePtr& parameter : call->operands) {
    if (parameter->op == Op::name && !named_constant(parameter->name)) {
      add_once(function.parameters, parameter->name);
    }
  }
  if (call->op != Op::call || function.parameters.size() != call->operands.size()) {
    throw UserError(where, fmt::format("'{}' cannot name a function; write a name and distinct "
                                       "parameters, as in mix(a, b)",
                                       excerpt(signature)));
  }
  const auto earlier = functions.find(call->name);
  if (find_operator(Notation::call, call->name) != nullptr ||
      (earlier != functions.end() && earlier->second.where.file == where.file)) {
    throw UserError(where, fmt::format("there is already a function '{}'", call->name));
  }
  functions.insert_or_assign(call->name, std::move(function));
}

void Definitions::check() const {
  std::size_t written_out = 0;
  for (const auto& [name, function] : functions) {
    Node call{.op = Op::call, .name = name, .line = function.where.line};
    for (const std::string& parameter : function.parameters) {
      call.operands.push_back(make_node({.op = Op::name, .name = parameter}, {}));
    }
    Resolver resolver(function.where.file, *this, written_out);
    resolver.resolve(make_node(call, function.where.file));
    written_out = resolver.written_out();
  }
}

}  // namespace vkbench
