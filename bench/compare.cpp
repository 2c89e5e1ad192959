// Target: 1 ns an element.

#include "numerics/compare.h"

#include <fmt/format.h>

#include "measure.h"

namespace vkbench::bench {
namespace {

// Well past the caches.
constexpr std::int64_t kElements = 1 << 24;

std::span<const double> doubles_of(const Filled& tensor) {
  return {reinterpret_cast<const double*>(tensor.memory.data()), kElements};
}

// Without `allowed` the tolerance is 4 ULP.
void add(const std::string& name, DType type, const std::string& reference, double bias,
         const std::string& allowed = "") {
  const std::string title = fmt::format("compare/{}/{}", name_of(type), name);
  benchmark::RegisterBenchmark(title.c_str(), [=](benchmark::State& state) {
    const Filled expected("y", DType::f64, {kElements}, "y[i] = " + reference);
    const Filled got("y", type, {kElements}, fmt::format("y[i] = {} * {}", reference, bias));
    const Filled tolerance("y", DType::f64, {allowed.empty() ? 0 : kElements}, allowed);
    const Expectation expectation{
        doubles_of(expected), allowed.empty() ? std::span<const double>{} : doubles_of(tolerance),
        4};
    measure(state, kElements, [&] {
      benchmark::DoNotOptimize(compare({type, got.memory, expectation, {}, 0x7fa5a5a5}));
    });
  });
}

}  // namespace

void register_compare_benchmarks() {
  for (const DType type : {DType::f32, DType::f16, DType::bf16}) {
    add("ulps", type, "uniform(-8, 8)", 1 + 1e-7);
  }
  add("statements", DType::f32, "uniform(-8, 8)", 1 + 1e-7, "y[i] = 1e-5");
  add("all_wrong", DType::f32, "uniform(-8, 8)", 1.01);
  add("zeros_and_subnormals", DType::f32, "exp(uniform(-800, -80))", 1);
  add("nan_and_inf", DType::f32, "sqrt(uniform(-1, 2)) / (i % 2)", 1);
  benchmark::RegisterBenchmark("unusable_tolerance", [](benchmark::State& state) {
    const Filled x("x", DType::f64, {kElements}, "x[i] = i");
    const Filled y("y", DType::f64, {kElements}, "y[i] = i");
    measure(state, kElements, [&] {
      benchmark::DoNotOptimize(first_unusable_tolerance(doubles_of(x), doubles_of(y)));
    });
  });
  benchmark::RegisterBenchmark("has_subnormals", [](benchmark::State& state) {
    const Filled x("x", DType::f32, {kElements}, "x[i] = i");
    measure(state, kElements,
            [&] { benchmark::DoNotOptimize(has_subnormals(DType::f32, x.memory)); });
  });
}

}  // namespace vkbench::bench
