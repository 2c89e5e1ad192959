#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "expr/operators.h"
#include "numerics/value.h"

// The syntax tree. The parser leaves every call as Op::call and every word as Op::name, and
// `resolve` gives them their meaning.
namespace vkbench {

struct Node;
using NodePtr = std::shared_ptr<const Node>;

struct Node {
  Op op = Op::literal;
  std::vector<NodePtr> operands;  // An element's indices. A reduction's bound, body and any rank.
  std::string name;  // Of a scalar, tensor, function or feature, or a reduction's index.
  // Of a literal. A random call has its number in the program, and a reduction that of the first
  // call that draws afresh along its index.
  Value value;
  int line = 0;  // In the file.
  // What a name means where the spec has nothing else by it: a block format, or a word of a
  // `one_of`.
  std::optional<Value> fallback;
  bool is_from_function = false;  // A name that doesn't see the indices of the function's caller.
  std::size_t depth = 1;
  std::size_t size = 1;
};

// The most that one text may hold, and the deepest that its tree may be.
inline constexpr std::size_t kMaxTextLength = 65536;
inline constexpr std::size_t kMaxTreeDepth = 200;

// Fills in the node's depth and size, and refuses a tree past the limits.
NodePtr make_node(Node node, const std::string& file);

// `name` or `name < bound`, on the left of a statement.
struct Index {
  std::string name;
  NodePtr bound;
};

struct Statement {
  std::string target;
  std::vector<Index> indices;
  NodePtr value;
  Location where;
};

// `true`, `pi`, `f32` and the like.
std::optional<Value> named_constant(std::string_view name);

[[noreturn]] void fail_unknown_name(const std::string& name, const std::vector<std::string>& known,
                                    const Location& where);

template <class Map>
std::vector<std::string> keys_of(const Map& map) {
  std::vector<std::string> keys;
  keys.reserve(map.size());
  for (const auto& entry : map) {
    keys.push_back(entry.first);
  }
  return keys;
}

}  // namespace vkbench
