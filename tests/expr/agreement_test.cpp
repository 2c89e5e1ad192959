// Random statements, evaluated in tiles and then again one element at a time.

#include <fmt/ranges.h>

#include "expr/scalar.h"
#include "support/numeric.h"
#include "support/property.h"
#include "workspace.h"

namespace vkbench::testing {
namespace {

constexpr std::int64_t kRows = 37;
constexpr std::int64_t kCols = 50;

// Multiples of a quarter, so that sums are exact in any order.
double element_at(std::int64_t position) {
  return static_cast<double>(position * 7919 % 201 - 100) / 4;
}

Value interpret(const Node& node, Scope& scope) {
  const auto operand = [&](std::size_t i) { return interpret(*node.operands[i], scope); };
  if (node.operands.empty()) {
    return evaluate_scalar(node, scope, "");
  }
  if (node.op == Op::select) {
    return operand(is_true(operand(0), {}) ? 1 : 2);
  }
  if (node.op == Op::element) {
    const std::int64_t row = as_integer(operand(0), {});
    const std::int64_t col = as_integer(operand(1), {});
    if (row < 0 || row >= kRows || col < 0 || col >= kCols) {
      throw UserError("out of range");
    }
    return element_at(row * kCols + col);
  }
  if (family_of(node.op) == Family::reduction) {
    const bool sums = node.op == Op::sum_over;
    Value total = sums ? 0.0 : -HUGE_VAL;
    for (std::int64_t k = 0, end = as_integer(operand(0), {}); k < end; ++k) {
      scope[node.name] = k;
      total = apply(sums ? Op::add : Op::max, std::array{total, operand(1)}, {});
    }
    return total;
  }
  std::vector<Value> operands(node.operands.size());
  for (std::size_t i = 0; i < operands.size(); ++i) {
    operands[i] = operand(i);
  }
  return apply(node.op, operands, {});
}

template <class Item>
Item one_of(const std::vector<Item>& items) {
  return *rc::gen::elementOf(items);
}

// Writes expressions. `budget` is how many more times a reduction may multiply the work.
struct Writer {
  std::vector<std::string> indices;
  std::int64_t budget = 1;

  std::string integer(int depth, bool large) const {
    if (depth == 0 || any_in(0, 3) == 0) {
      return any_in(0, 2) > 0 ? one_of(indices)
             : large          ? one_of<std::string>(
                           {"3", "-7", "40", "2654435761", "4503599627370495", "(2 ** 62)"})
                     : std::to_string(any_in(-2, 9));
    }
    const auto form = one_of<std::string>(
        {"({} + {})", "({} - {})", "({} * {})", "({} // (1 + abs({})))", "({} % {})",
         "cdiv({}, {} | 1)", "({} & {})", "({} >> {} % 5)", "({} << {} % 5)", "min({}, -{})",
         "max({}, {})", "({} < {})", "({} == {})", "select({} % 2, {}, 5)", "({} ** ({} % 3))"});
    const std::string left = integer(depth - 1, large);
    return fmt::format(fmt::runtime(form), left, integer(depth - 1, large));
  }

  std::string index(std::int64_t extent) const {
    const std::string at = any_in(0, 1) == 0 ? one_of(indices) : integer(2, false);
    return any_in(0, 2) == 0 ? at : fmt::format("{} % {}", at, extent);
  }

  std::string real(int depth) const {
    const std::int64_t choice = any_in(0, depth == 0 ? 1 : 7);
    if (choice <= 1) {
      const std::string row = index(kRows);
      return fmt::format("x[{}, {}]", row, index(kCols));
    }
    if (choice <= 3) {
      Writer inner = *this;
      const auto extent = std::min(budget, one_of<std::int64_t>({0, 1, 3, 17, kRows, kCols, 1100}));
      const std::string bound = any_in(0, 2) == 0
                                    ? fmt::format("min({}, {})", one_of(indices), extent)
                                    : std::to_string(extent);
      inner.indices.push_back(fmt::format("k{}", indices.size()));
      inner.budget /= std::max<std::int64_t>(extent, 1);
      return fmt::format("{}({} < {}, {})", choice == 2 ? "sum_over" : "max_over",
                         inner.indices.back(), bound, inner.real(depth - 1));
    }
    const auto form = one_of<std::string>({"({0} + {1})", "({0} - {2})", "({0} * {2})",
                                           "min({0}, {1})", "abs({0})", "select({2} < 9, {0}, {1})",
                                           "select({0} > 0, {0}, {1})", "select({2}, {0}, 0.5)"});
    const std::array parts{real(depth - 1), real(depth - 1), integer(1, false)};
    return fmt::format(fmt::runtime(form), parts[0], parts[1], parts[2]);
  }
};

void expect_agreement(const Shape& shape, const std::string& right) {
  const std::string text = "y[a, b, c] = " + right;
  const auto require = [&](bool holds, const std::string& found) {
    if (!holds) {
      RC_FAIL(fmt::format("{} over [{}]: {}", text, fmt::join(shape, ", "), found));
    }
  };
  Workspace workspace;
  Doubles x(kRows * kCols);
  std::ranges::generate(x, [position = 0]() mutable { return element_at(position++); });
  workspace.bind("x", one_of<DType>({DType::f16, DType::f32, DType::f64}), {kRows, kCols}, x);
  Doubles y;
  const std::string error = error_of([&] { y = workspace.run(text, shape); });

  const Program program(text, {});
  Scope scope;
  for (std::size_t position = 0; position < element_count(shape); ++position) {
    const Shape at = coordinates_of(position, shape);
    scope["a"] = at[0];
    scope["b"] = at[1];
    scope["c"] = at[2];
    double expected = 0;
    if (error_of([&] {
          expected = as_real(interpret(*program.statements()[0].value, scope), {});
        }) != "no error") {
      require(error.find("(for y[") != std::string::npos, error);
      return;
    }
    require(y.empty() || y[position] == expected || identical(y[position], expected), "differs");
  }
  require(error == "no error", error);
}

Shape any_shape() {
  return one_of<Shape>({{1, 1, 1},
                        {2, 3, 5},
                        {1, kRows, kCols},
                        {1, kCols, kRows},
                        {1, 2, 1030},
                        {1100, 1, 2},
                        {5, 17, 1},
                        {3, 20, 20}});
}

TEST(EvaluatorProperty, IntegerArithmeticAgreesWithScalarEvaluation) {
  expect_property(600, [] {
    expect_agreement(any_shape(), Writer{{"a", "b", "c"}}.integer(3, true));
  });
}

TEST(EvaluatorProperty, GathersAndReductionsAgreeWithScalarEvaluation) {
  expect_property(1000, [] {
    const Shape shape = any_shape();
    expect_agreement(
        shape,
        Writer{{"a", "b", "c"}, 8000 / static_cast<std::int64_t>(element_count(shape))}.real(3));
  });
}

}  // namespace
}  // namespace vkbench::testing
