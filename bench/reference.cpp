// Target: 10 ns an element for softmax, and 6 ns a term for the matrix product (3 s on two cores).

#include <fmt/ranges.h>

#include "measure.h"

namespace vkbench::bench {
namespace {

constexpr std::int64_t kReferenceElements = 1 << 22;

// `x` and `y` have the same shape, with the extents n0, n1 and so on.
void add(const std::string& name, const Shape& shape, const std::string& statements,
         const std::string& input = "uniform(-8, 8)", DType output = DType::f64, double terms = 1) {
  const std::string title = fmt::format("{}/{}", name, fmt::join(shape, "x"));
  benchmark::RegisterBenchmark(title.c_str(), [=](benchmark::State& state) {
    Scope scalars{{"scale", 0.125}};
    std::vector<std::string> indices;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
      scalars[fmt::format("n{}", axis)] = shape[axis];
      indices.push_back(fmt::format("i{}", axis));
    }
    const Filled x("x", DType::f32, shape,
                   fmt::format("x[{}] = {}", fmt::join(indices, ", "), input));
    const Filled y("y", output, shape);
    const Program program(statements, {});
    measure(state, terms * static_cast<double>(element_count(shape)), [&] {
      Evaluator evaluator(scalars);
      evaluator.bind("x", x.view);
      evaluator.add(program, {{"y", {y.view}}}).run();
    });
  });
}

void add_softmaxes() {
  const std::string rows = R"(
      m[r < n0] = max_over(c < n1, x[r, c] * scale)
      s[r < n0] = sum_over(c < n1, exp(x[r, c] * scale - m[r]))
      y[r, c] = exp(x[r, c] * scale - m[r]) / s[r])";
  for (const std::int64_t cols : {1, 3, 8, 32, 100, 1500, 1 << 22}) {
    add("softmax", {kReferenceElements / cols, cols}, rows);
  }
  add("softmax_underflow", {2048, 1500}, rows, "uniform(-8000, 0)");
  for (const std::int64_t inner : {2, 7, 64, 4096}) {
    add("softmax_middle", {kReferenceElements / 100 / inner, 100, inner}, R"(
        m[o < n0, i < n2] = max_over(a < n1, x[o, a, i])
        s[o < n0, i < n2] = sum_over(a < n1, exp(x[o, a, i] - m[o, i]))
        y[o, a, i] = exp(x[o, a, i] - m[o, i]) / s[o, i])");
  }
  for (const std::int64_t cols : {5, 512}) {
    add("softmax_masked", {4, 32, kReferenceElements / 128 / cols, cols}, R"(
        z[b < n0, h < n1, r < n2, c < n3] = x[b, h, r, c] + 2 ** (-h / 4) * x[b % 2, h % 3, r, c]
        m[b < n0, h < n1, r < n2] = max_over(c < n3, z[b, h, r, c])
        s[b < n0, h < n1, r < n2] = sum_over(c < n3, exp(z[b, h, r, c] - m[b, h, r]))
        y[b, h, r, c] = exp(z[b, h, r, c] - m[b, h, r]) / s[b, h, r])");
  }
}

}  // namespace

void register_reference_benchmarks() {
  add_softmaxes();
  const std::string input = "uniform(-1, 1)";
  add("matmul", {1024, 1024}, "y[i, j] = sum_over(k < n0, x[i, k] * x[k, j])", input, DType::f64,
      1024);
  add("matmul_transposed", {512, 512}, "y[i, j] = sum_over(k < n0, x[i, k] * x[j, k])", input,
      DType::f64, 512);
  add("running_sum", {1 << 24}, "y[i] = sum_over(k < i + 1, x[k])");
  add("sort", {1 << 24}, "y[i] = sort_over(k < n0, x[k], i)");
  add("transpose", {2048, 2048}, "y[i, j] = x[j, i]");
  add("upscale", {2, 8, 512, 512}, "y[a, b, i, j] = x[a, b, i * 300 // n2, j * 300 // n3]");
  add("guarded_gather", {2048, 2048}, "y[i, j] = select(j > 0, x[i, j - 1], 0)");
  add("unpack", {kReferenceElements}, "y[i] = (to_bits(x[i // 8], f32) >> 4 * (i % 8) & 15) - 8");

  const std::string all_floats = "from_bits(i0 * 1024, f32)";
  for (const std::string function : {"exp", "expm1", "log1p", "tanh", "sin", "erf", "erfc"}) {
    add(function, {kReferenceElements}, fmt::format("y[i] = {}(x[i])", function), all_floats);
  }
  add("gelu", {kReferenceElements},
      "y[i] = x[i] / (1 + exp(-sqrt(8 / pi) * (x[i] + 0.044715 * x[i] ** 3)))", all_floats);
  add("uniform", {kReferenceElements}, "y[i] = uniform(-8, 8)", "0", DType::f32);
  add("uniform_f16", {kReferenceElements / 8, 8}, "y[i, j] = uniform(-8, 8)", "0", DType::f16);
  add("normal", {kReferenceElements}, "y[i] = normal(0, 1)", "0", DType::f32);
}

}  // namespace vkbench::bench
