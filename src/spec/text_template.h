#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "launch/shader_source.h"
#include "spec/names.h"

namespace vkbench::spec {

// Text in which each `$(expr)` stands for its value as shader source.
class TextTemplate {
 public:
  TextTemplate() = default;
  TextTemplate(const Tree& value, const Names& names);

  // With no language, as in a path, values are spelt as a spec spells them.
  std::string render(const Scope& scope, std::optional<Language> language) const;

 private:
  std::vector<std::string> literals_{""};  // One before each expression, and one after the last.
  std::vector<Expression> expressions_;
};

}  // namespace vkbench::spec
