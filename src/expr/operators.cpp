#include "expr/operators.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "expr/arithmetic.h"
#include "expr/lane_loops.h"
#include "numerics/vector_math.h"

namespace vkbench {
namespace {

using tiles::Lanes;

// Each of these takes a lambda, from which it makes both the scalar function and the vector loop.
template <class Function>
constexpr RealMeaning of_one(Function /*lambda*/) {
  return {[](double a, double /*unused*/) -> double { return Function{}(a); },
          [](const Lanes& lanes) { lanes.unary(Function{}); }};
}

template <class Function>
constexpr RealMeaning of_two(Function /*lambda*/) {
  return {Function{}, [](const Lanes& lanes) { lanes.binary(Function{}); }, true};
}

// For a function so slow that a loop of its own for a uniform operand would gain nothing.
template <class Function>
constexpr RealMeaning of_pairs(Function /*lambda*/) {
  return {Function{}, [](const Lanes& lanes) { lanes.pairwise(Function{}); }};
}

template <MathFunction kFunction>
void sleef_lanes(const Lanes& lanes) {
  vector_math(kFunction, lanes.a.values, lanes.b.values, lanes.out, lanes.count);
}

template <Op kOp>
constexpr Operator compare_by(std::string_view text) {
  return {kOp, text, Notation::infix, Family::comparison, 2, 2, of_two([](double a, double b) {
            return compared(kOp, a, b) ? 1.0 : 0.0;
          })};
}

constexpr Operator infix(Op op, std::string_view text, Family family, RealMeaning real = {}) {
  return {op, text, Notation::infix, family, 2, 2, real};
}

constexpr Operator function(Op op, std::string_view text, Family family, RealMeaning real = {}) {
  return {op, text, Notation::call, family, 1, 1, real};
}

// A function that the standard library has for one number, and SLEEF for many.
#define LIBRARY_FUNCTION(name)             \
  function(                                \
      Op::name, #name, Family::arithmetic, \
      {[](double a, double /*unused*/) { return std::name(a); }, sleef_lanes<MathFunction::name>})

constexpr auto make_table() {
  using enum Family;
  constexpr Notation prefix = Notation::prefix;
  constexpr Notation call = Notation::call;
  constexpr std::size_t kAny = std::numeric_limits<std::size_t>::max();
  // clang-format off
  return std::to_array<Operator>({
      {Op::literal}, {Op::name}, {Op::element}, {Op::call},
      {Op::negate, "-", prefix, arithmetic, 1, 1, of_one([](double a) { return -a; })},
      {Op::logical_not, "not", prefix, predicate, 1, 1,
       of_one([](double a) { return a == 0 ? 1.0 : 0.0; })},
      infix(Op::logical_and, "and", other),
      infix(Op::logical_or, "or", other),
      infix(Op::add, "+", arithmetic, of_two([](double a, double b) { return a + b; })),
      infix(Op::subtract, "-", arithmetic, of_two([](double a, double b) { return a - b; })),
      infix(Op::multiply, "*", arithmetic, of_two([](double a, double b) { return a * b; })),
      infix(Op::divide, "/", arithmetic, of_two([](double a, double b) { return a / b; })),
      infix(Op::floor_divide, "//", arithmetic,
            of_pairs([](double a, double b) { return real_floor_divide(a, b); })),
      infix(Op::modulo, "%", arithmetic,
            of_pairs([](double a, double b) { return real_modulo(a, b); })),
      infix(Op::power, "**", arithmetic,
            {[](double a, double b) { return std::pow(a, b); }, sleef_lanes<MathFunction::pow>}),
      infix(Op::shift_left, "<<", bitwise), infix(Op::shift_right, ">>", bitwise),
      infix(Op::bit_and, "&", bitwise), infix(Op::bit_or, "|", bitwise),
      {Op::bit_xor, "xor", call, bitwise, 2, 2}, function(Op::popcount, "popcount", bitwise),
      compare_by<Op::less>("<"), compare_by<Op::less_equal>("<="),
      compare_by<Op::greater>(">"), compare_by<Op::greater_equal>(">="),
      compare_by<Op::equal>("=="), compare_by<Op::not_equal>("!="),
      {Op::cdiv, "cdiv", call, arithmetic, 2, 2},
      {Op::min, "min", call, arithmetic, 2, kAny,
       of_two([](double a, double b) { return least(a, b); })},
      {Op::max, "max", call, arithmetic, 2, kAny,
       of_two([](double a, double b) { return greatest(a, b); })},
      function(Op::abs, "abs", arithmetic, of_one([](double a) { return std::abs(a); })),
      function(Op::floor, "floor", rounding, of_one([](double a) { return std::floor(a); })),
      function(Op::ceil, "ceil", rounding, of_one([](double a) { return std::ceil(a); })),
      function(Op::trunc, "trunc", rounding, of_one([](double a) { return std::trunc(a); })),
      // Just under a half, so that the sum can't round up from below one.
      function(Op::round, "round", rounding,
               of_one([](double a) { return std::trunc(a + std::copysign(0.5 - 0x1p-54, a)); })),
      function(Op::isnan, "isnan", predicate,
               of_one([](double a) { return std::isnan(a) ? 1.0 : 0.0; })),
      function(Op::isinf, "isinf", predicate,
               of_one([](double a) { return std::isinf(a) ? 1.0 : 0.0; })),
      function(Op::sqrt, "sqrt", arithmetic, of_one([](double a) { return std::sqrt(a); })),
      LIBRARY_FUNCTION(exp), LIBRARY_FUNCTION(exp2), LIBRARY_FUNCTION(expm1),
      LIBRARY_FUNCTION(log), LIBRARY_FUNCTION(log2), LIBRARY_FUNCTION(log1p),
      LIBRARY_FUNCTION(sin), LIBRARY_FUNCTION(cos), LIBRARY_FUNCTION(tanh),
      LIBRARY_FUNCTION(tan), LIBRARY_FUNCTION(asin), LIBRARY_FUNCTION(acos), LIBRARY_FUNCTION(atan),
      {Op::atan2, "atan2", call, arithmetic, 2, 2,
       {[](double y, double x) { return std::atan2(y, x); }, sleef_lanes<MathFunction::atan2>}},
      LIBRARY_FUNCTION(erf), LIBRARY_FUNCTION(erfc),
      function(Op::size_of, "sizeof", other), function(Op::block_length, "block_length", other),
      {Op::cast, "cast", call, conversion, 2, 2},
      {Op::from_bits, "from_bits", call, conversion, 2, 2},
      {Op::to_bits, "to_bits", call, conversion, 2, 2},
      {Op::ulp, "ulp", call, conversion, 1, 2},
      {Op::select, "select", call, other, 3, 3},
      {Op::uniform, "uniform", call, random, 2, 2},
      {Op::normal, "normal", call, random, 2, 2},
      {Op::sum_over, "sum_over", call, reduction, 2, kAny},
      {Op::max_over, "max_over", call, reduction, 2, kAny},
      {Op::min_over, "min_over", call, reduction, 2, kAny},
      {Op::argmax_over, "argmax_over", call, reduction, 2, 2},
      {Op::argmin_over, "argmin_over", call, reduction, 2, 2},
      {Op::sort_over, "sort_over", call, sorting, 3, 3},
      {Op::argsort_over, "argsort_over", call, sorting, 3, 3},
      {Op::device_has, "device.has", call, device, 1, 1},
      {Op::device_has_matrix, "device.has_matrix", call, device, 5, 5},
  });
  // clang-format on
}

#undef LIBRARY_FUNCTION

// Each at the place of its Op.
constexpr auto kOperators = [] {
  auto table = make_table();
  std::sort(table.begin(), table.end(),
            [](const Operator& a, const Operator& b) { return a.op < b.op; });
  return table;
}();

constexpr bool has_one_row_for_each_op() {
  for (std::size_t index = 0; index < static_cast<std::size_t>(Op::count); ++index) {
    if (kOperators.at(index).op != static_cast<Op>(index)) {
      return false;
    }
  }
  return true;
}
static_assert(has_one_row_for_each_op());

}  // namespace

std::span<const Operator> operators() { return kOperators; }

const Operator& operator_of(Op op) { return kOperators[static_cast<std::size_t>(op)]; }

const Operator* find_operator(Notation notation, std::string_view text) {
  const auto* found = std::ranges::find_if(kOperators, [&](const Operator& each) {
    return each.notation == notation && each.text == text;
  });
  return found == kOperators.end() ? nullptr : found;
}

}  // namespace vkbench
