#include "expr/resolve.h"

#include <fmt/format.h>

#include "base/text.h"
#include "expr/advice.h"

namespace vkbench {

NodePtr Resolver::resolve(const NodePtr& parsed) {
  NodePtr& resolved = resolved_[parsed];
  if (resolved) {
    return resolved;
  }
  Node node = *parsed;
  for (NodePtr& operand : node.operands) {
    operand = resolve(operand);
  }
  if (const auto constant = node.op == Op::name ? named_constant(node.name) : std::nullopt) {
    node.op = Op::literal;
    node.value = *constant;
  }
  return resolved = node.op == Op::call ? call(std::move(node)) : make_node(std::move(node), file_);
}

Statement Resolver::resolve(Statement parsed) {
  for (Index& index : parsed.indices) {
    index.bound = index.bound ? resolve(index.bound) : nullptr;
  }
  parsed.value = resolve(parsed.value);
  return parsed;
}

NodePtr Resolver::call(Node node) {
  const Operator& function = function_for(node);
  if (function.family == Family::reduction) {
    return reduction(node, function.op);
  }
  node.op = function.op;
  node.name.clear();
  if (function.family == Family::random) {
    node.value = random_calls_++;
  } else if (function.op == Op::device_has) {
    if (node.operands[0]->op != Op::name) {
      throw UserError({file_, node.line},
                      "device.has takes a name from Vulkan, as in device.has(shaderFloat16)");
    }
    node.name = node.operands[0]->name;
    node.operands.clear();
  }
  return make_node(std::move(node), file_);
}

const Operator& Resolver::function_for(const Node& call) const {
  const Location where{file_, call.line};
  const Operator* function = find_operator(Notation::call, call.name);
  if (function == nullptr) {
    std::vector<std::string> known;
    for (const Operator& each : operators()) {
      if (each.notation == Notation::call) {
        known.emplace_back(each.text);
      }
    }
    throw UserError(where, fmt::format("unknown function '{}'{}", excerpt(call.name),
                                       call.name == "pow"   ? "; write a ** b"
                                       : call.name == "sum" ? "; did you mean 'sum_over'?"
                                                            : suggestion(call.name, known)));
  }
  const std::size_t least = function->least_operands;
  if (call.operands.size() < least || call.operands.size() > function->most_operands) {
    throw UserError(where, fmt::format("{} takes {}{}, not {}", call.name, least,
                                       function->most_operands > least + 1 ? " or more arguments"
                                       : function->most_operands > least   ? " or 2 arguments"
                                       : least == 1                        ? " argument"
                                                                           : " arguments",
                                       call.operands.size()));
  }
  return *function;
}

// sum_over(i < m, j < n, e) is sum_over(i < m, sum_over(j < n, e)).
NodePtr Resolver::reduction(const Node& call, Op op) const {
  NodePtr body = call.operands.back();
  for (std::size_t i = call.operands.size() - 1; i-- > 0;) {
    const Node& range = *call.operands[i];
    if (range.op != Op::less || range.operands[0]->op != Op::name) {
      throw UserError({file_, call.line},
                      fmt::format("{0} starts with a range, as in {0}(k < n, x[k])", call.name));
    }
    body =
        make_node({op, {range.operands[1], body}, range.operands[0]->name, {}, call.line}, file_);
  }
  return body;
}

}  // namespace vkbench
