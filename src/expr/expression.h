#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "expr/definitions.h"
#include "expr/scope.h"

// Parsed text of the expression language. Every failure is a UserError with the file and line.
namespace vkbench {

// A scalar expression. Cheap to copy.
class Expression {
 public:
  Expression(std::string_view text, Location where, const Definitions& definitions = {});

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

// Tensor statements, one to a line.
class Program {
 public:
  Program() = default;
  Program(std::string_view text, Location first_line, const Definitions& definitions = {});

  // The tensors and temporaries that it assigns, in order.
  std::vector<std::string> assigned() const;

  // Whether some statement reads an element of this tensor.
  bool reads(const std::string& tensor) const;

  const std::vector<Statement>& statements() const { return statements_; }
  std::uint64_t functions_hash() const { return functions_hash_; }
  const std::string& text() const { return text_; }
  const Location& where() const { return where_; }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(where_, statements_);
  }

 private:
  std::string text_;
  Location where_;
  std::vector<Statement> statements_;
  std::uint64_t functions_hash_ = 0;
};

// The statements behind a BlockType. `blocks` counts the blocks, `byte[b, j]` holds their bytes,
// and `value[b, i]` their values.
struct BlockFormat {
  BlockType type;
  Scope scope;
  Program decode;
  Program encode;
};

// Statements over the inputs and what a kernel wrote, whose last temporary must be all true.
struct Property {
  std::string name;
  Program statements;
};

// Whether the language itself gives this name a meaning: a keyword, a constant or a type.
bool is_reserved_name(std::string_view name);

}  // namespace vkbench
