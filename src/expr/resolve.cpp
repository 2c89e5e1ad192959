#include "expr/resolve.h"

#include <fmt/format.h>

#include "base/hash.h"
#include "base/text.h"
#include "expr/advice.h"

namespace vkbench {
namespace {

constexpr std::size_t kMostWrittenOut = 1 << 18;

}  // namespace

Statement Resolver::resolve(Statement parsed) {
  for (Index& index : parsed.indices) {
    index.bound = index.bound ? resolve(index.bound) : nullptr;
  }
  parsed.value = resolve(parsed.value);
  return parsed;
}

NodePtr Resolver::resolve(const NodePtr& parsed, Frame& frame) {
  NodePtr& resolved = frame.resolved[parsed];
  if (resolved) {
    return resolved;
  }
  Node node = *parsed;
  if (frame.caller != nullptr) {
    node.line = frame.line;
    if (++written_out_ > kMostWrittenOut || depth_ > 2 * kMaxTreeDepth) {
      throw UserError({file_, node.line},
                      fmt::format("written out, the functions pass the limit of {} operations, or "
                                  "of {} in a chain",
                                  kMostWrittenOut, kMaxTreeDepth));
    }
  }
  ++depth_;
  if (node.op == Op::call) {
    resolved = call(std::move(node), frame);
  } else {
    for (NodePtr& operand : node.operands) {
      operand = resolve(operand, frame);
    }
    resolved = node.op == Op::name || node.op == Op::element ? name(std::move(node), frame)
                                                             : make_node(std::move(node), file_);
  }
  --depth_;
  return resolved;
}

NodePtr Resolver::name(Node node, const Frame& frame) const {
  const auto bound = frame.bound.find(node.name);
  if (bound != frame.bound.end()) {
    if (node.op == Op::name) {
      return bound->second;
    }
    if (bound->second->op != Op::name) {
      throw UserError({file_, node.line},
                      fmt::format("{} indexes its '{}', so give it a tensor's name", frame.function,
                                  node.name));
    }
    node.name = bound->second->name;
  } else if (node.op == Op::name) {
    if (const auto constant = named_constant(node.name)) {
      node.op = Op::literal;
      node.value = *constant;
    } else if (definitions_.constant) {
      node.fallback = definitions_.constant(node.name);
    }
    node.is_from_function = frame.caller != nullptr;
  }
  return make_node(std::move(node), file_);
}

NodePtr Resolver::call(Node node, Frame& frame) {
  const auto own = definitions_.functions.find(node.name);
  const Operator* function = own == definitions_.functions.end() ? &function_for(node) : nullptr;
  if (function != nullptr && binds_index(function->op)) {
    return reduction(node, function->op, 0, frame);
  }
  for (NodePtr& operand : node.operands) {
    operand = resolve(operand, frame);
  }
  if (function == nullptr) {
    return write_out(node, own->second, frame);
  }
  node.op = function->op;
  node.name.clear();
  if (function->family == Family::random) {
    node.value = random_calls_++;
  } else if (function->op == Op::device_has) {
    if (node.operands[0]->op != Op::name) {
      throw UserError({file_, node.line},
                      "device.has takes a name from Vulkan, as in device.has(shaderFloat16)");
    }
    node.name = node.operands[0]->name;
    node.operands.clear();
  }
  return make_node(std::move(node), file_);
}

NodePtr Resolver::write_out(const Node& call, const Definitions::Function& function,
                            const Frame& caller) {
  check_count(call, function.parameters.size(), function.parameters.size());
  for (const Frame* outer = &caller; outer != nullptr; outer = outer->caller) {
    if (outer->function == call.name) {
      throw UserError(
          function.where,
          fmt::format("'{}' calls itself{}, and a function can't be recursive", call.name,
                      outer == &caller ? "" : " through '" + caller.function + "'"));
    }
  }
  Frame frame{&caller, call.name, call.line, random_calls_};
  for (std::size_t i = 0; i < call.operands.size(); ++i) {
    frame.bound[function.parameters[i]] = call.operands[i];
  }
  functions_hash_ = hash_text(function.text, functions_hash_);
  return resolve(function.body, frame);
}

// sum_over(i < m, j < n, e) is sum_over(i < m, sum_over(j < n, e)). This makes it from one range
// on.
NodePtr Resolver::reduction(const Node& call, Op op, std::size_t range, Frame& frame) {
  const bool sorts = family_of(op) == Family::sorting;
  if (range == call.operands.size() - (sorts ? 2 : 1)) {
    return resolve(call.operands[range], frame);
  }
  const Node& written = *call.operands[range];
  if (written.op != Op::less || written.operands[0]->op != Op::name ||
      named_constant(written.operands[0]->name)) {
    throw UserError({file_, call.line},
                    fmt::format("{0} starts with a range, as in {0}(k < n, x[k]{1})", call.name,
                                sorts ? ", rank" : ""));
  }
  Node node{op,
            {resolve(written.operands[1], frame)},
            written.operands[0]->name,
            frame.first_random_call,
            call.line};
  const std::map<std::string, NodePtr> outside = frame.bound;
  if (frame.caller != nullptr) {
    // A name of its own, so that it hides none in the arguments.
    NodePtr& index = frame.bound[node.name];
    node.name += fmt::format(" in {} ({})", frame.function, written_out_);
    index = make_node({.op = Op::name, .name = node.name, .line = call.line}, file_);
  }
  node.operands.push_back(reduction(call, op, range + 1, frame));
  frame.bound = outside;
  if (sorts) {
    node.operands.push_back(resolve(call.operands.back(), frame));
  }
  return make_node(std::move(node), file_);
}

const Operator& Resolver::function_for(const Node& call) const {
  const Operator* function = find_operator(Notation::call, call.name);
  if (function == nullptr) {
    std::vector<std::string> known = keys_of(definitions_.functions);
    for (const Operator& each : operators()) {
      if (each.notation == Notation::call) {
        known.emplace_back(each.text);
      }
    }
    throw UserError({file_, call.line}, fmt::format("unknown function '{}'{}", excerpt(call.name),
                                                    call.name == "pow" ? "; write a ** b"
                                                    : contains(known, call.name + "_over")
                                                        ? "; did you mean '" + call.name + "_over'?"
                                                        : suggestion(call.name, known)));
  }
  check_count(call, function->least_operands, function->most_operands);
  return *function;
}

void Resolver::check_count(const Node& call, std::size_t least, std::size_t most) const {
  if (call.operands.size() < least || call.operands.size() > most) {
    throw UserError({file_, call.line}, fmt::format("{} takes {}{}, not {}", call.name, least,
                                                    most > least + 1 ? " or more arguments"
                                                    : most > least   ? " or 2 arguments"
                                                    : least == 1     ? " argument"
                                                                     : " arguments",
                                                    call.operands.size()));
  }
  if (call.operands.size() > kMaxTreeDepth) {
    throw UserError({file_, call.line}, fmt::format("{} has more than the limit of {} arguments",
                                                    call.name, kMaxTreeDepth));
  }
}

}  // namespace vkbench
