#include "expr/scalar.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <vector>

#include "expr/arithmetic.h"
#include "expr/device_query.h"

namespace vkbench {
namespace {

bool is_integral(const Value& value) {
  return std::holds_alternative<std::int64_t>(value) || std::holds_alternative<bool>(value);
}

std::int64_t checked(Op op, std::int64_t a, std::int64_t b, const Location& where) {
  if (const auto result = integer_result(op, a, b)) {
    return *result;
  }
  throw UserError(where, integer_failure(op, a, b));
}

Value unary(Op op, const Value& operand, const Location& where) {
  if (op == Op::size_of) {
    return static_cast<std::int64_t>(size_of(as_type(operand, where)));
  }
  const double real = as_real(operand, where);
  const Operator& function = operator_of(op);
  if (function.family == Family::predicate) {
    return function.real.scalar(real, 0) != 0;
  }
  if (is_integral(operand) &&
      (op == Op::negate || op == Op::abs || family_of(op) == Family::rounding)) {
    const std::int64_t integer = as_integer(operand, where);
    const bool flips = op == Op::negate || (op == Op::abs && integer < 0);
    return flips ? checked(Op::subtract, 0, integer, where) : integer;
  }
  const Value result = function.real.scalar(real, 0);
  return family_of(op) == Family::rounding ? as_integer(result, where) : result;
}

Value conversion(Op op, const Value& operand, DType type, const Location& where) {
  double result = as_real(operand, where);
  if (op == Op::ulp) {
    return ulp(result, type);
  }
  if (op == Op::to_bits) {
    return static_cast<std::int64_t>(to_bits(result, type));
  }
  if (op == Op::cast) {
    result = round_to(result, type);
  } else {
    const std::int64_t bits = as_integer(operand, where);
    if (const BitPatterns patterns(type); bits < patterns.least || bits > patterns.greatest) {
      throw UserError(where, patterns.failure(bits));
    }
    result = from_bits(bits, type);
  }
  return is_integer(type) ? Value(static_cast<std::int64_t>(result)) : result;
}

Value binary(Op op, const Value& a, const Value& b, const Location& where) {
  if (family_of(op) == Family::conversion) {
    return conversion(op, a, as_type(b, where), where);
  }
  if ((op == Op::equal || op == Op::not_equal) &&
      (std::holds_alternative<DType>(a) || std::holds_alternative<DType>(b))) {
    return compared(op, as_type(a, where), as_type(b, where));
  }
  const bool integers = is_integral(a) && is_integral(b) && op != Op::divide &&
                        (op != Op::power || as_integer(b, where) >= 0);
  if (!integers && family_of(op) != Family::bitwise && op != Op::cdiv) {
    const double result = operator_of(op).real.scalar(as_real(a, where), as_real(b, where));
    return family_of(op) == Family::comparison ? Value(result != 0) : result;
  }
  const std::int64_t result = checked(op, as_integer(a, where), as_integer(b, where), where);
  const bool logical = (op == Op::bit_and || op == Op::bit_or) && std::holds_alternative<bool>(a) &&
                       std::holds_alternative<bool>(b);
  return logical || family_of(op) == Family::comparison ? Value(result != 0) : result;
}

}  // namespace

void require_scalar(const Node& node, const std::string& file) {
  if (node.op == Op::ulp && node.operands.size() == 1) {
    throw UserError({file, node.line}, "ulp needs a type here, as in ulp(v, f32)");
  }
  if (node.op == Op::element || family_of(node.op) == Family::random ||
      family_of(node.op) == Family::reduction) {
    throw UserError(
        {file, node.line},
        fmt::format("{} can be used only on the right of a tensor statement",
                    node.op == Op::element ? node.name + "[...]" : spelling_of(node.op)));
  }
  for (const NodePtr& operand : node.operands) {
    require_scalar(*operand, file);
  }
}

Value evaluate_scalar(const Node& node, const Scope& scope, const std::string& file) {
  if (node.op == Op::literal) {
    return node.value;
  }
  if (node.op == Op::name) {
    const auto found = scope.find(node.name);
    if (found == scope.end()) {
      fail_unknown_name(node.name, keys_of(scope), {file, node.line});
    }
    return found->second;
  }
  const Location where{file, node.line};
  const auto operand = [&](std::size_t i) {
    return evaluate_scalar(*node.operands[i], scope, file);
  };
  if (node.op == Op::select) {
    return operand(is_true(operand(0), where) ? 1 : 2);
  }
  if (node.op == Op::logical_and || node.op == Op::logical_or) {
    const Value first = operand(0);
    return is_true(first, where) == (node.op == Op::logical_or) ? first : operand(1);
  }
  if (node.op == Op::device_has) {
    return device_has(scope, node.name, where);
  }
  std::vector<Value> operands(node.operands.size());
  for (std::size_t i = 0; i < operands.size(); ++i) {
    operands[i] = operand(i);
  }
  return node.op == Op::device_has_matrix ? device_has_matrix(scope, operands, where)
                                          : apply(node.op, operands, where);
}

Value apply(Op op, std::span<const Value> operands, const Location& where) {
  if (operands.size() == 1) {
    return unary(op, operands[0], where);
  }
  Value result = operands[0];
  for (const Value& next : operands.subspan(1)) {
    result = binary(op, result, next, where);
  }
  return result;
}

bool is_true(const Value& value, const Location& where) { return as_real(value, where) != 0; }

std::string integer_failure(Op op, std::int64_t a, std::int64_t b) {
  const std::string written = op == Op::cdiv ? fmt::format("cdiv({}, {})", a, b)
                                             : fmt::format("{} {} {}", a, spelling_of(op), b);
  return (b == 0 && op != Op::subtract                ? "division by zero in "
          : b < 0 && family_of(op) == Family::bitwise ? "negative shift in "
                                                      : "64-bit integer overflow in ") +
         written;
}

BitPatterns::BitPatterns(DType of)
    : type(of),
      least(std::numeric_limits<std::int64_t>::min() >> (64 - 8 * size_of(of))),
      greatest(of == DType::f64 ? ~least : -2 * least - 1) {}

std::string BitPatterns::failure(std::int64_t bits) const {
  return fmt::format("from_bits: {} does not fit the {} bits of {}", bits, 8 * size_of(type),
                     name_of(type));
}

}  // namespace vkbench
