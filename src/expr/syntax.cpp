#include "expr/syntax.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <numbers>

#include "base/text.h"
#include "expr/scope.h"

namespace vkbench {
NodePtr make_node(Node node, const std::string& file) {
  node.depth = node.size = 1;
  for (const NodePtr& operand : node.operands) {
    node.depth = std::max(node.depth, operand->depth + 1);
    node.size += operand->size;
  }
  // min(a, b, c) runs as min(min(a, b), c).
  node.depth += std::max<std::size_t>(node.operands.size(), 3) - 3;
  // A chained comparison holds its middle twice, so the tree can outgrow the text.
  if (node.depth > kMaxTreeDepth || node.size > kMaxTextLength) {
    throw UserError(
        {file, node.line},
        fmt::format("the expression chains more than the limit of {} operations; split it",
                    kMaxTreeDepth));
  }
  return std::make_shared<const Node>(std::move(node));
}

std::optional<Value> named_constant(std::string_view name) {
  static const Scope constants{{"true", true},
                               {"True", true},
                               {"false", false},
                               {"False", false},
                               {"inf", std::numeric_limits<double>::infinity()},
                               {"nan", std::numeric_limits<double>::quiet_NaN()},
                               {"pi", std::numbers::pi}};
  if (const auto found = constants.find(name); found != constants.end()) {
    return found->second;
  }
  return parse_dtype(name);
}

void fail_unknown_name(const std::string& name, const std::vector<std::string>& known,
                       const Location& where) {
  const std::vector<std::string> constants{"true", "false", "inf", "nan", "f32",
                                           "f16",  "bf16",  "f64", "i32", "u32"};
  const bool is_near_constant =
      name.size() > 2 && !nearest_name(name, known) && nearest_name(name, constants);
  std::string hint = suggestion(name, is_near_constant ? constants : known);
  if (name == "float" || name == "half" || name == "double" || name == "int" || name == "uint") {
    hint = "; the types have names such as f16, f32, f64, i32 and u32";
  }
  throw UserError(where, fmt::format("unknown name '{}'{}", name, hint));
}

}  // namespace vkbench
