#pragma once

#include <optional>
#include <string>

#include "expr/graph.h"
#include "expr/interval.h"

namespace vkbench::tiles {

// A subexpression of a tensor statement.
struct Term {
  StepId step = kNoStep;  // None for a constant.
  StepId fault = kNoStep;
  std::optional<Interval> integer;  // None for a real.
  bool wide = false;
  bool reads_data = false;
  std::optional<Value> constant;
  bool is_u64 = false;
};

// The language's operators and functions on terms, for one place in the file. Integers run as
// doubles where their intervals show that to be exact, and otherwise as checked 64-bit integers.
class Terms {
 public:
  Terms(Graph& graph, Location where) : graph_(graph), where_(std::move(where)) {}

  static Term constant(const Value& value);
  Term unary(Op op, const Term& a);
  Term binary(Op op, const Term& a, const Term& b);
  Term select(const Term& condition, const Term& a, const Term& b);

  // `subject` names the term in the fault for a value that isn't whole.
  Term to_integer(const Term& term, const std::string& subject);
  // Adds a fault for an integer outside `allowed`.
  Term require_within(Term term, Interval allowed, const std::string& subject,
                      const std::function<std::string(std::int64_t)>& describe);

  StepId real_step(const Term& term);
  StepId wide_step(const Term& term);

  // The bits of an i64 or a u64.
  static Term wide_integer(StepId step, DType type);
  // Adds a fault for a real that is too large to be sure of as an integer.
  Term require_exact(Term term);

  // Takes on the faults and the sources of an operand.
  Term& inherit(Term& result, const Term& operand);

 private:
  std::optional<Term> folded(Op op, const std::vector<Term>& operands) const;
  Term real_unary(Op op, const Term& a);
  Term conversion(Op op, const Term& a, DType type);
  Term to_wide_integer(Op op, const Term& a, DType type);
  Term power(const Term& a, const Term& b);
  Term integer_binary(Op op, const Term& a, const Term& b);
  Term unsigned_binary(Op op, const Term& a, const Term& b);
  StepId small_binary(Op op, const Term& a, const Term& b);

  Graph& graph_;
  Location where_;
};

}  // namespace vkbench::tiles
