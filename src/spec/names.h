#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "expr/expression.h"
#include "spec/scope.h"
#include "spec/tree.h"
#include "spec/value_list.h"

namespace vkbench::spec {

bool is_identifier(std::string_view text);

template <typename Named>
std::vector<std::string> names_of(const std::vector<Named>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Named& item : items) {
    names.push_back(item.name);
  }
  return names;
}

// What a param's value can depend on: `device.*` and the params.
std::vector<std::string> names_before_lets(const Spec& spec);

// `what` names the kind in the error: "tensor".
void check_known(const std::string& name, const std::vector<std::string>& valid,
                 std::string_view what, const Location& where);

// The place of a value among the names that its key takes, in any case.
std::size_t read_choice(const Tree& value, const std::vector<std::string>& names);
template <class Choice>
Choice read_choice(const Tree& value, const std::vector<std::string>& names) {
  return static_cast<Choice>(read_choice(value, names));
}

// Kernels and inputs are picked from comma-separated lists, so their names are kept simple.
void check_label(const Tree& entry);

// The scalars in sight at one place in a spec. What is read through it can name nothing else.
class Names {
 public:
  explicit Names(std::vector<std::string> names = {},
                 std::shared_ptr<const Definitions> definitions = std::make_shared<Definitions>())
      : names_(std::move(names)), definitions_(std::move(definitions)) {}

  const Definitions& definitions() const { return *definitions_; }

  const std::vector<std::string>& all() const { return names_; }

  // Refuses a key that an expression couldn't name, or that is one of `taken`.
  static void check_new(const Tree& entry, const std::vector<std::string>& taken);
  void add(const std::string& name) { names_.push_back(name); }

  Expression expression(std::string_view text, const Location& where) const;
  Expression expression(const Tree& value) const;
  std::optional<Expression> optional_expression(const Tree& map, std::string_view key) const;
  std::vector<Expression> expressions(const Tree& list) const;
  ValueList values(const Tree& list) const;

  // Adds each as it goes.
  std::vector<Let> lets(const Tree& map, const std::vector<std::string>& taken);

 private:
  void append(const Tree& list, const std::vector<Expression>& conditions, ValueList& values) const;
  void read_table(const Tree& list, std::size_t axis, Let& table) const;

  std::vector<std::string> names_;
  std::shared_ptr<const Definitions> definitions_;
};

}  // namespace vkbench::spec
