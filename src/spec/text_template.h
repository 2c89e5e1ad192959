#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "spec/names.h"

namespace vkbench::spec {

enum class Language : std::uint8_t { glsl, hlsl };

// A define's text, in which each `$(expr)` stands for its value as shader source.
class TextTemplate {
 public:
  TextTemplate(const Tree& value, const Names& names);

  std::string render(const Scope& scope, Language language) const;

 private:
  std::vector<std::string> literals_;  // One before each expression, and one after the last.
  std::vector<Expression> expressions_;
};

}  // namespace vkbench::spec
