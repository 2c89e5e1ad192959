#include "spec/statements.h"

#include <fmt/format.h>

#include "base/text.h"
#include "expr/syntax.h"
#include "spec/names.h"

namespace vkbench::spec {
namespace {

void check_node(const Node& node, std::vector<std::string>& scalars,
                const std::vector<std::string>& tensors, const std::string& file) {
  if (node.op == Op::element) {
    if (!contains(scalars, node.name)) {  // It may be a table.
      check_known(node.name, tensors, "tensor", {file, node.line});
    }
  } else if (node.op == Op::name && !node.fallback && !contains(scalars, node.name)) {
    if (contains(tensors, node.name)) {
      throw UserError({file, node.line},
                      fmt::format("'{0}' is a tensor, so it needs indices: {0}[...]", node.name));
    }
    fail_unknown_name(node.name, scalars, {file, node.line});
  }
  const std::size_t outer = scalars.size();
  for (std::size_t at = 0; at < node.operands.size(); ++at) {
    if (at == 1 && binds_index(node.op)) {
      scalars.push_back(node.name);
    }
    check_node(*node.operands[at], scalars, tensors, file);
    scalars.resize(outer);
  }
}

}  // namespace

Program read_statements(const Tree& value, const Names& names) {
  const std::string advice = fmt::format(
      "YAML has joined these lines into one; write `{}: |` to keep them apart", value.key);
  // The comment would silently take the statements after it.
  if (value.folded && value.text().find('#') != std::string::npos) {
    throw UserError(value.where, advice);
  }
  try {
    return {value.text(), value.text_where(), names.definitions()};
  } catch (const UserError& error) {
    if (!value.folded) {
      throw;
    }
    throw UserError(fmt::format("{}; {}", error.what(), advice));
  }
}

Readable check_names(const Program& program, Readable readable) {
  auto& [scalars, tensors] = readable;
  for (const Statement& statement : program.statements()) {
    const std::size_t outer = scalars.size();
    for (const Index& index : statement.indices) {
      if (index.bound) {
        check_node(*index.bound, scalars, tensors, program.where().file);
      } else if (!contains(tensors, statement.target)) {
        throw UserError(
            statement.where,
            fmt::format(
                "'{0}' is neither in 'tensors' nor a temporary with ranges, as in {0}[{1} < n]{2}",
                statement.target, index.name, suggestion(statement.target, tensors)));
      }
      scalars.push_back(index.name);
    }
    check_node(*statement.value, scalars, tensors, program.where().file);
    scalars.resize(outer);
    (statement.indices.empty() ? scalars : tensors).push_back(statement.target);
  }
  return readable;
}

}  // namespace vkbench::spec
