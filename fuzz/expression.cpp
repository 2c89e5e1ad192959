#include <stdexcept>
#include <vector>

#include "expr/evaluator.h"
#include "numerics/convert.h"
#include "target.h"

void vkbench::fuzz(std::string_view input) {
  constexpr double kMaxWork = 1e5;
  const Scope scalars{
      {"n", std::int64_t{3}}, {"m", std::int64_t{40}}, {"s", 0.5}, {"t", DType::f16}};
  Value value;
  if (accepted([&] { value = Expression(input, {"fuzz", 1}).evaluate(scalars); })) {
    Value again = value;
    accepted([&] { again = Expression(to_string(value), {}).evaluate({}); });
    if (to_string(again) != to_string(value)) {
      throw std::logic_error("a value changed by being printed and parsed");
    }
  }

  const Shape shape{3, 40};
  std::vector<double> values(element_count(shape));
  for (std::size_t i = 0; i < values.size(); ++i) {
    values[i] = static_cast<double>(i * i % 47) - 5;
  }
  std::vector<std::byte> x(4 * values.size());
  std::vector<std::byte> q(x.size());
  std::vector<std::byte> y(x.size());
  encode(DType::f32, values, x.data());
  encode(DType::i32, values, q.data());
  accepted([&] {
    Evaluator evaluator(scalars, {.work = kMaxWork, .slab_bytes = 64});
    evaluator.bind("x", TensorView{DType::f32, shape, x});
    evaluator.bind("q", TensorView{DType::i32, {120}, q});
    evaluator.bind("a", std::nullopt);
    Definitions definitions;
    definitions.define("f(v)", "v + uniform(0, n)", {"fuzz", 1});
    definitions.define("g(t, r)", "sum_over(k < m, t[r, k] * f(k))", {"fuzz", 1});
    evaluator
        .add(Program(input, {"fuzz", 1}, definitions), {{"y", {TensorView{DType::f32, shape, y}}}})
        .run();
  });
}
