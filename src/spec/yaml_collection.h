#pragma once

#include <vector>

#include "spec/tree.h"

namespace vkbench::spec {

// A value as the parser gave it, before it is known to be a key, a value or a piece of one.
struct Piece {
  Tree tree;
  bool plain = false;  // Text without quotes.
};

// A list's items, or a map's entries with `<<` resolved. `is_flow` is for brackets and braces.
std::vector<Tree> children_from(std::vector<Piece> pieces, Tree::Kind kind, bool is_flow);

}  // namespace vkbench::spec
