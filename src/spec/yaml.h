#pragma once

#include <string>
#include <string_view>

#include "spec/tree.h"

namespace vkbench::spec {

// One YAML document, with aliases and `<<` resolved and every scalar as text.
Tree parse_yaml(std::string_view bytes, const std::string& file);

}  // namespace vkbench::spec
