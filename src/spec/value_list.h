#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "expr/expression.h"
#include "spec/problem.h"

namespace vkbench::spec {

struct Choice {
  Value value;
  std::string text;  // As reports show it.
};

// The values of a param or a tunable: expressions and ranges, "64, 1..8, 32..4096:x2".
class ValueList {
 public:
  ValueList() = default;
  explicit ValueList(const Expression& single) : items_{{single}} {}

  // Its values count only where the conditions hold.
  void append(std::string_view text, const Location& where, const Definitions& definitions,
              const std::vector<Expression>& conditions = {});

  // Each value once, in order, converted to the kind of `example`.
  std::vector<Choice> evaluate(const Scope& scope, const Value& example) const;

  // A value of the kind that suits all of the list's; none if no item applies.
  std::optional<Value> example(const Scope& scope) const;

  std::vector<std::string> names() const;
  void check_names(const std::vector<std::string>& known) const;
  const Location& where() const { return items_.front().first.where(); }

 private:
  struct Range {
    Expression last;
    Expression step;
    bool multiplies;
  };
  struct Item {
    Expression first;
    std::optional<Range> range;
    std::vector<Expression> conditions;

    bool applies(const Scope& scope) const;
  };

  static Item parse_item(std::string_view text, const Location& where,
                         const Definitions& definitions);
  static std::vector<std::int64_t> expand(const Expression& first, const Range& range,
                                          const Scope& scope);
  std::vector<Expression> expressions() const;

  std::vector<Item> items_;
};

// All that the command line gives for this name. Errors name the flag, unless there is a `where`.
std::optional<ValueList> overriding_list(const std::vector<Override>& overrides,
                                         const std::string& name,
                                         const std::vector<std::string>& known,
                                         const Definitions& definitions,
                                         const std::optional<Location>& where = {});

}  // namespace vkbench::spec
