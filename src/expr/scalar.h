#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "expr/scope.h"
#include "expr/syntax.h"

namespace vkbench {

// Refuses what only a tensor statement can hold: random numbers and reductions.
void require_scalar(const Node& node, const std::string& file);

// For an element in a scalar expression.
[[noreturn]] void fail_not_table(const Node& element, const std::string& file);

void check_rank(const std::string& name, std::size_t rank, std::size_t given,
                const Location& where);
// "index 2 of 'x'", and why that is out of range.
std::string index_subject(const std::string& name, std::size_t rank, std::size_t axis);
std::string index_failure(const std::string& subject, std::int64_t index, std::int64_t extent);

// Throws a UserError in `file`, at the line of the node that fails.
Value evaluate_scalar(const Node& node, const Scope& scope, const std::string& file);

// An operator or a function that needs all its operands and nothing else.
Value apply(Op op, std::span<const Value> operands, const Location& where);

// As in Python, any number but zero is true.
bool is_true(const Value& value, const Location& where);

// Why integer_result gave nothing.
std::string integer_failure(Op op, std::int64_t a, std::int64_t b);
std::string unsigned_failure(Op op, std::uint64_t a, std::uint64_t b);

// The integers that from_bits takes for a type: its patterns, read as signed or as unsigned.
struct BitPatterns {
  explicit BitPatterns(DType of);
  std::string failure(std::int64_t bits) const;

  DType type;
  std::int64_t least;
  std::int64_t greatest;
};

}  // namespace vkbench
