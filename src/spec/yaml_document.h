#pragma once

#include <string>
#include <string_view>

#include "spec/tree.h"

namespace vkbench::spec {

// Takes text with Unix line ends and no tabs.
Tree parse_document(const std::string& source, const std::string& file);

// From 1.
int line_at(std::string_view text, std::size_t position);

}  // namespace vkbench::spec
