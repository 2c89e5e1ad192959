#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "expr/scope.h"

// Parsed text of the expression language. Every failure is a UserError with the file and line.
namespace vkbench {

struct Node;
struct Statement;

// A scalar expression. Cheap to copy.
class Expression {
 public:
  Expression(std::string_view text, Location where);

  Value evaluate(const Scope& scope) const;

  // The names that it needs from a scope, each once.
  std::vector<std::string> names() const;

  // Reports an unknown name even on a branch that evaluation wouldn't take.
  void check_names(const std::vector<std::string>& known) const;

  const std::string& text() const { return text_; }
  const Location& where() const { return where_; }

 private:
  std::string text_;
  Location where_;
  std::shared_ptr<const Node> root_;
};

// Tensor statements, one to a line. Cheap to copy.
class Program {
 public:
  Program() = default;
  Program(std::string_view text, Location first_line);

  // The tensors and temporaries that it assigns, in order.
  std::vector<std::string> assigned() const;

  const std::vector<std::shared_ptr<const Statement>>& statements() const { return statements_; }
  const std::string& text() const { return text_; }
  const Location& where() const { return where_; }

 private:
  std::string text_;
  Location where_;
  std::vector<std::shared_ptr<const Statement>> statements_;
};

// Whether the language itself gives this name a meaning: a keyword, a constant or a type.
bool is_reserved_name(std::string_view name);

}  // namespace vkbench
