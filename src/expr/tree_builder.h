#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "expr/syntax.h"

namespace vkbench {

// Makes syntax trees from what the grammar recognises, in postfix order, and words its errors.
// Each string_view is a piece of the text.
class TreeBuilder {
 public:
  TreeBuilder(std::string_view text, Location where);

  void number(std::string_view digits);
  void word(std::string_view text);  // A name or an operator, kept for a later step.
  void name(std::string_view);
  void unary(std::string_view);
  void binary(std::string_view);
  void open(std::string_view);  // Starts a list of operands for one of the next three.
  void comparisons(std::string_view);
  void call(std::string_view);
  void element(std::string_view);
  void statement(std::string_view text);

  // Around each rule that can recurse, so that no text can exhaust the stack.
  void descend(const char* at);
  void ascend() { --nesting_; }

  [[noreturn]] void fail_expected(std::string_view what, const char* at) const;

  NodePtr expression() { return pop(); }
  std::vector<Statement> statements() { return std::move(statements_); }

 private:
  int line_at(const char* at) const;
  [[noreturn]] void fail(const char* at, const std::string& message) const;
  NodePtr make(Node node, std::string_view at) const;
  Index index_from(const NodePtr& node, std::string_view at) const;

  NodePtr pop();
  std::string_view pop_word();
  std::vector<NodePtr> pop_list();

  std::string_view text_;
  Location where_;
  std::vector<const char*> line_ends_;
  std::vector<NodePtr> nodes_;
  std::vector<std::string_view> words_;
  std::vector<std::size_t> list_starts_;
  std::vector<Statement> statements_;
  std::size_t nesting_ = 0;
};

}  // namespace vkbench
