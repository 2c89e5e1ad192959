#include "spec/statements.h"

#include <fmt/core.h>

#include "base/text.h"
#include "expr/syntax.h"
#include "spec/names.h"

namespace vkbench::spec {
namespace {

void check_node(const Node& node, std::vector<std::string>& scalars,
                const std::vector<std::string>& tensors, const std::string& file) {
  if (node.op == Op::element) {
    check_known(node.name, tensors, "tensor", {file, node.line});
  } else if (node.op == Op::name && !contains(scalars, node.name)) {
    if (contains(tensors, node.name)) {
      throw UserError({file, node.line},
                      fmt::format("'{0}' is a tensor, so it needs indices: {0}[...]", node.name));
    }
    fail_unknown_name(node.name, scalars, {file, node.line});
  }
  const std::size_t outer = scalars.size();
  for (const NodePtr& operand : node.operands) {
    check_node(*operand, scalars, tensors, file);
    if (is_reduction(node.op)) {
      scalars.push_back(node.name);
    }
  }
  scalars.resize(outer);
}

}  // namespace

Program read_statements(const Tree& value) { return {value.text(), value.text_where()}; }

void check_names(const Program& program, std::vector<std::string> scalars,
                 std::vector<std::string> tensors) {
  const std::size_t outer = scalars.size();
  for (const auto& statement : program.statements()) {
    for (const Index& index : statement->indices) {
      if (index.bound) {
        check_node(*index.bound, scalars, tensors, program.where().file);
      } else if (!contains(tensors, statement->target)) {
        throw UserError(
            statement->where,
            fmt::format(
                "'{0}' is neither in 'tensors' nor a temporary with ranges, as in {0}[{1} < n]{2}",
                statement->target, index.name, suggestion(statement->target, tensors)));
      }
      scalars.push_back(index.name);
    }
    check_node(*statement->value, scalars, tensors, program.where().file);
    scalars.resize(outer);
    tensors.push_back(statement->target);
  }
}

}  // namespace vkbench::spec
