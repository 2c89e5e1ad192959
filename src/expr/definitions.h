#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "expr/syntax.h"

namespace vkbench {

// What a spec adds to the language.
struct Definitions {
  struct Function {
    std::vector<std::string> parameters;
    NodePtr body;  // As parsed.
    Location where;
    std::string text;
  };

  // `signature` is as in "logistic(v)". It replaces a function of that name from another file.
  void define(std::string_view signature, std::string_view body, const Location& where);
  // Reports recursion and unknown functions, even in one that nothing calls.
  void check() const;

  std::map<std::string, Function> functions;
  // The block format or the word of this name, if there is one.
  std::function<std::optional<Value>(const std::string&)> constant;
};

}  // namespace vkbench
