#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "expr/syntax.h"

namespace vkbench {

NodePtr parse_expression(std::string_view text, const Location& where);
std::vector<Statement> parse_statements(std::string_view text, const Location& first_line);

}  // namespace vkbench
