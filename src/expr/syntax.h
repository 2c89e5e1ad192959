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
#include "expr/value.h"

// The syntax tree, and the words of the language.
namespace vkbench {

// clang-format off
enum class Op : std::uint8_t {
  literal, name, element,
  negate, logical_not, logical_and, logical_or,
  add, subtract, multiply, divide, floor_divide, modulo, power,
  shift_left, shift_right, bit_and, bit_or,
  less, less_equal, greater, greater_equal, equal, not_equal,
  cdiv, min, max, abs, floor, ceil, round, trunc, isnan, isinf,
  sqrt, exp, exp2, expm1, log, log2, log1p, sin, cos, tanh, erf, erfc,
  size_of, cast, from_bits, to_bits, ulp,
  select, uniform, normal, sum_over, max_over, min_over,
};
// clang-format on

constexpr bool is_comparison(Op op) { return op >= Op::less && op <= Op::not_equal; }
constexpr bool is_bitwise(Op op) { return op >= Op::shift_left && op <= Op::bit_or; }
constexpr bool is_rounding(Op op) { return op >= Op::floor && op <= Op::trunc; }
constexpr bool is_random(Op op) { return op == Op::uniform || op == Op::normal; }
constexpr bool is_reduction(Op op) { return op >= Op::sum_over; }

struct Node;
using NodePtr = std::shared_ptr<const Node>;

struct Node {
  Op op = Op::literal;
  std::vector<NodePtr> operands;  // An element's are its indices; a reduction's, bound and body.
  std::string name;               // Of a scalar, a tensor, or the index of a reduction.
  Value value;                    // Of a literal; for a random call, its number in the program.
  int line = 0;                   // In the file.
  std::size_t depth = 1;
  std::size_t size = 1;
};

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

// An operator or a function.
struct Word {
  std::string_view text;
  Op op;
  std::size_t least_operands = 2;
  std::size_t most_operands = least_operands;
};

std::span<const Word> functions();
std::optional<Op> binary_operator(std::string_view text);
std::string_view spelling_of(Op op);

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
