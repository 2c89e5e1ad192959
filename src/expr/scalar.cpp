#include "expr/scalar.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <vector>

#include "expr/arithmetic.h"
#include "expr/device_query.h"

namespace vkbench {
namespace {

bool is_unsigned(const Value& value) { return std::holds_alternative<std::uint64_t>(value); }

Value binary(Op op, const Value& a, const Value& b, const Location& where);

std::int64_t checked(Op op, std::int64_t a, std::int64_t b, const Location& where) {
  if (const auto result = integer_result(op, a, b)) {
    return *result;
  }
  throw UserError(where, integer_failure(op, a, b));
}

Value unary(Op op, const Value& operand, const Location& where) {
  if (op == Op::size_of || op == Op::block_length) {
    const auto* block = std::get_if<BlockType>(&operand);
    const BlockType type =
        block != nullptr
            ? *block
            : BlockType{{}, 1, static_cast<std::int64_t>(size_of(as_type(operand, where)))};
    return op == Op::size_of ? type.bytes : type.elements;
  }
  if (op == Op::popcount) {
    return binary(op, operand, std::int64_t{0}, where);
  }
  const double real = as_real(operand, where);
  const Operator& function = operator_of(op);
  if (function.family == Family::predicate) {
    return function.real.scalar(real, 0) != 0;
  }
  if (is_integral(operand) &&
      (op == Op::negate || op == Op::abs || family_of(op) == Family::rounding)) {
    const bool flips = op == Op::negate || (op == Op::abs && real < 0);
    return binary(flips ? Op::subtract : Op::add, std::int64_t{0}, operand, where);
  }
  const Value result = function.real.scalar(real, 0);
  return family_of(op) == Family::rounding ? as_integer(result, where) : result;
}

// No double stands between an integer and a 64-bit type.
Value to_wide_integer(Op op, const Value& operand, DType type, const Location& where) {
  const bool is_exact = op == Op::from_bits || is_integral(operand);
  std::uint64_t bits = is_exact ? as_bits(operand, where) : to_bits(as_real(operand, where), type);
  if (op != Op::from_bits && is_exact && bits >> 63 != 0 &&
      is_unsigned(operand) != (type == DType::u64)) {
    bits = type == DType::u64 ? 0 : std::numeric_limits<std::int64_t>::max();
  }
  return type == DType::u64 ? Value(bits) : Value(static_cast<std::int64_t>(bits));
}

Value conversion(Op op, const Value& operand, DType type, const Location& where) {
  double result = as_real(operand, where);
  if (op == Op::ulp) {
    return ulp(result, type);
  }
  if (is_wide_integer(type)) {
    return to_wide_integer(op, operand, type, where);
  }
  if (op == Op::to_bits) {
    return static_cast<std::int64_t>(to_bits(result, type));
  }
  if (op == Op::cast) {
    result = round_to(result, type);
  } else {
    const std::int64_t bits = type == DType::f64
                                  ? static_cast<std::int64_t>(as_bits(operand, where))
                                  : as_integer(operand, where);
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
  if ((op == Op::equal || op == Op::not_equal) && !(is_number(a) && is_number(b))) {
    if (is_type(a) != is_type(b)) {
      as_type(is_type(a) ? b : a, where);
    } else if (is_number(a) != is_number(b)) {
      as_real(is_number(a) ? b : a, where);
    }
    return (a == b) == (op == Op::equal);
  }
  const bool integers = is_integral(a) && is_integral(b) && !is_always_real(op) &&
                        (op != Op::power || as_real(b, where) >= 0);
  if (!integers && family_of(op) != Family::bitwise && op != Op::cdiv) {
    const double result = operator_of(op).real.scalar(as_real(a, where), as_real(b, where));
    return family_of(op) == Family::comparison ? Value(result != 0) : result;
  }
  if (is_unsigned(a) || is_unsigned(b)) {
    const auto result = unsigned_result(op, as_bits(a, where), as_bits(b, where));
    if (!result) {
      throw UserError(where, unsigned_failure(op, as_bits(a, where), as_bits(b, where)));
    }
    return stays_unsigned(op)   ? Value(*result)
           : op == Op::popcount ? Value(static_cast<std::int64_t>(*result))
                                : Value(*result != 0);
  }
  const std::int64_t result = checked(op, as_integer(a, where), as_integer(b, where), where);
  const bool logical = (op == Op::bit_and || op == Op::bit_or || op == Op::bit_xor) &&
                       std::holds_alternative<bool>(a) && std::holds_alternative<bool>(b);
  return logical || family_of(op) == Family::comparison ? Value(result != 0) : result;
}

Value table_element(const Node& node, const Scope& scope, const std::string& file) {
  const auto found = scope.tables.find(node.name);
  if (found == scope.tables.end()) {
    fail_not_table(node, file);
  }
  const auto& [shape, values] = *found->second;
  const Location where{file, node.line};
  check_rank(node.name, shape.size(), node.operands.size(), where);
  std::int64_t position = 0;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    const std::int64_t index =
        as_integer(evaluate_scalar(*node.operands[axis], scope, file), where);
    if (index < 0 || index >= shape[axis]) {
      throw UserError(
          where, index_failure(index_subject(node.name, shape.size(), axis), index, shape[axis]));
    }
    position = position * shape[axis] + index;
  }
  return values[position];
}

}  // namespace

void fail_not_table(const Node& element, const std::string& file) {
  throw UserError(
      {file, element.line},
      fmt::format("{}[...] is no table, and a tensor can be used only on the right of a "
                  "tensor statement",
                  element.name));
}

void check_rank(const std::string& name, std::size_t rank, std::size_t given,
                const Location& where) {
  if (given != rank) {
    throw UserError(where, fmt::format("'{}' takes {} {}, not {}", name, rank,
                                       rank == 1 ? "index" : "indices", given));
  }
}

std::string index_subject(const std::string& name, std::size_t rank, std::size_t axis) {
  return rank == 1 ? fmt::format("the index of '{}'", name)
                   : fmt::format("index {} of '{}'", axis + 1, name);
}

std::string index_failure(const std::string& subject, std::int64_t index, std::int64_t extent) {
  return fmt::format("{} is {}, but that axis has {} elements", subject, index, extent);
}

void require_scalar(const Node& node, const std::string& file) {
  if (node.op == Op::ulp && node.operands.size() == 1) {
    throw UserError({file, node.line}, "ulp needs a type here, as in ulp(v, f32)");
  }
  if (family_of(node.op) == Family::random || binds_index(node.op)) {
    throw UserError({file, node.line},
                    fmt::format("{} can be used only on the right of a tensor statement",
                                spelling_of(node.op)));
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
    if (const auto found = scope.find(node.name); found != scope.end()) {
      return found->second;
    }
    if (!node.fallback && !scope.tables.contains(node.name)) {
      fail_unknown_name(node.name, keys_of(scope), {file, node.line});
    }
    return scope.tables.contains(node.name) ? table_element(node, scope, file)
                                            : node.fallback.value();
  }
  if (node.op == Op::element) {
    return table_element(node, scope, file);
  }
  const Location where{file, node.line};
  const auto operand = [&](std::size_t i) {
    return evaluate_scalar(*node.operands[i], scope, file);
  };
  if (node.op == Op::select) {
    return operand(is_true(operand(0), where) ? 1 : 2);
  }
  if (node.op == Op::logical_and || node.op == Op::logical_or) {
    Value first = operand(0);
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
  if (op == Op::popcount) {
    return fmt::format("popcount({}) of a negative number; mask it to its width first", a);
  }
  const std::string written = op == Op::cdiv ? fmt::format("cdiv({}, {})", a, b)
                                             : fmt::format("{} {} {}", a, spelling_of(op), b);
  return (b == 0 && op != Op::subtract                ? "division by zero in "
          : b < 0 && family_of(op) == Family::bitwise ? "negative shift in "
                                                      : "64-bit integer overflow in ") +
         written;
}

std::string unsigned_failure(Op op, std::uint64_t a, std::uint64_t b) {
  return fmt::format("{} in the u64 operation {} {} {}",
                     b == 0 ? "division by zero" : "a shift of 64 or more", a, spelling_of(op), b);
}

BitPatterns::BitPatterns(DType of)
    : type(of),
      least(std::numeric_limits<std::int64_t>::min() >> (64 - 8 * size_of(of))),
      greatest(size_of(of) == 8 ? ~least : -2 * least - 1) {}

std::string BitPatterns::failure(std::int64_t bits) const {
  return fmt::format("from_bits: {} does not fit the {} bits of {}", bits, 8 * size_of(type),
                     name_of(type));
}

}  // namespace vkbench
