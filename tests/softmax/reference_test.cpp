// The specs' references against two oracles: oneDNN for what the operations mean, and MPFR for
// the digits and for what oneDNN lacks.
#include <gmock/gmock.h>
#include <mpfr.h>

#include <cmath>
#include <oneapi/dnnl/dnnl.hpp>

#include "bench.h"

namespace vkbench::testing {
namespace {

using Values = std::vector<double>;

class Precise {
 public:
  explicit Precise(double value) {
    mpfr_init2(value_, 512);
    mpfr_set_d(value_, value, MPFR_RNDN);
  }
  Precise(const Precise&) = delete;
  Precise& operator=(const Precise&) = delete;
  ~Precise() { mpfr_clear(value_); }

  mpfr_ptr get() { return value_; }
  double rounded() const { return mpfr_get_d(value_, MPFR_RNDN); }

 private:
  mpfr_t value_;
};

// The textbook formula, with so many bits that it needs no care.
Values precise_log_softmax(const Values& logits) {
  Precise total(0);
  for (const double logit : logits) {
    Precise term(logit);
    mpfr_exp(term.get(), term.get(), MPFR_RNDN);
    mpfr_add(total.get(), total.get(), term.get(), MPFR_RNDN);
  }
  mpfr_log(total.get(), total.get(), MPFR_RNDN);
  Values results;
  for (const double logit : logits) {
    Precise result(logit);
    mpfr_sub(result.get(), result.get(), total.get(), MPFR_RNDN);
    results.push_back(result.rounded());
  }
  return results;
}

Values each(Values values, auto function) {
  std::ranges::transform(values, values.begin(), function);
  return values;
}

Values precise_softmax(const Values& logits) {
  return each(precise_log_softmax(logits), [](double value) { return std::exp(value); });
}

MATCHER_P(WithinRelative, bound, "") {
  return std::abs(std::get<0>(arg) - std::get<1>(arg)) <= bound * std::abs(std::get<1>(arg));
}

auto agrees_with(const Values& oracle, double bound = 1e-12) {
  return ::testing::Pointwise(WithinRelative(bound), oracle);
}

Values row_of(const Values& tensor, std::ptrdiff_t row, std::ptrdiff_t cols) {
  return {tensor.begin() + row * cols, tensor.begin() + (row + 1) * cols};
}

TEST(Reference, SoftmaxAgreesWithMpfr) {
  const Bench bench;
  bench.run_and_save("softmax --rows 1 --cols 300 --scale -0.75 --kernel plain --input wide");
  const Values logits = each(bench.saved("x", {1, 300}), [](double x) { return -0.75 * x; });
  EXPECT_THAT(bench.saved("y.reference", {1, 300}), agrees_with(precise_softmax(logits)));
}

TEST(Reference, LogSoftmaxAgreesWithMpfrNearZeroAndOnTies) {
  Bench bench;
  bench.load("x", {3, 3}, {0, -30, -31, 7, 7, -2, 100, 10, 5});
  bench.run_and_save("log_softmax --rows 3 --cols 3 --scale 1.5 --kernel plain");
  const Values logits = each(bench.saved("x", {3, 3}), [](double x) { return 1.5 * x; });
  const Values reference = bench.saved("y.reference", {3, 3});
  for (int row = 0; row < 3; ++row) {
    EXPECT_THAT(row_of(reference, row, 3),
                agrees_with(precise_log_softmax(row_of(logits, row, 3))));
  }
}

TEST(Reference, MaskedAgreesWithMpfr) {
  const Bench bench;
  bench.run_and_save(
      "softmax_masked --batch 3 --heads 6 --rows 2 --cols 9 --mask-batch 2 --mask-heads 4 "
      "--scale 0.25 --max-bias 8 --has-sinks true --kernel plain --input uniform");
  // ALiBi's slopes for four heads, and then every other one of those for eight.
  const Values slopes{0x1p-2, 0x1p-4, 0x1p-6, 0x1p-8, 0x1p-1, 0x1p-3};
  const Values x = bench.saved("x", {3, 6, 2, 9});
  const Values masks = bench.saved("mask", {2, 4, 2, 9});
  const Values sinks = bench.saved("sinks", {6});
  const Values reference = bench.saved("y.reference", {3, 6, 2, 9});
  for (int row = 0; row < 3 * 6 * 2; ++row) {
    const int head = row / 2 % 6;
    const Values mask = row_of(masks, (row / 12 % 2 * 4 + head % 4) * 2 + row % 2, 9);
    Values logits = row_of(x, row, 9);
    for (std::size_t c = 0; c < logits.size(); ++c) {
      logits[c] = 0.25 * logits[c] + slopes[head] * mask[c];
    }
    logits.push_back(sinks[head]);
    EXPECT_THAT(row_of(reference, row, 9), agrees_with(row_of(precise_softmax(logits), 0, 9)));
  }
}

TEST(Reference, BackwardAgreesWithMpfr) {
  const Bench bench;
  bench.run_and_save("softmax_back --rows 1 --cols 40 --scale 0.5 --kernel plain --input uniform");
  const Values y = bench.saved("y", {1, 40});
  const Values dy = bench.saved("dy", {1, 40});
  // Through the Jacobian, y[i] * ((i == j) - y[j]), and not through a dot product.
  Values oracle;
  for (std::size_t i = 0; i < y.size(); ++i) {
    Precise total(y[i] * dy[i]);
    for (std::size_t j = 0; j < y.size(); ++j) {
      Precise term(y[j] * dy[j]);
      mpfr_mul_d(term.get(), term.get(), y[i], MPFR_RNDN);
      mpfr_sub(total.get(), total.get(), term.get(), MPFR_RNDN);
    }
    oracle.push_back(0.5 * total.rounded());
  }
  EXPECT_THAT(bench.saved("dx.reference", {1, 40}), agrees_with(oracle));
}

Values onednn_softmax(const Values& x, const Shape& shape, bool logarithm) {
  const dnnl::engine engine(dnnl::engine::kind::cpu, 0);
  const dnnl::memory::desc layout(shape, dnnl::memory::data_type::f32,
                                  dnnl::memory::format_tag::abc);
  const dnnl::softmax_v2_forward::desc operation(
      dnnl::prop_kind::forward_inference,
      logarithm ? dnnl::algorithm::softmax_log : dnnl::algorithm::softmax_accurate, layout, layout,
      1);
  std::vector<float> values(x.begin(), x.end());
  const dnnl::memory memory(layout, engine, values.data());
  dnnl::stream stream(engine);
  dnnl::softmax_v2_forward({operation, engine})
      .execute(stream, {{DNNL_ARG_SRC, memory}, {DNNL_ARG_DST, memory}});
  stream.wait();
  return {values.begin(), values.end()};
}

TEST(Reference, AxisAgreesWithOneDnn) {
  const Shape shape{2, 100, 5};
  for (const bool logarithm : {false, true}) {
    const Bench bench;
    bench.run_and_save(
        "softmax_axis --outer 2 --axis 100 --inner 5 --src-scale 3 --dst-scale 4 --kernel plain "
        "--input uniform --logarithm " +
        std::string(logarithm ? "true" : "false"));
    const Values oracle = onednn_softmax(bench.saved("x", shape), shape, logarithm);
    EXPECT_THAT(bench.saved("y.reference", shape),
                agrees_with(each(oracle, [](double y) { return y * 3 / 4; }), 1e-5));
  }
}

}  // namespace
}  // namespace vkbench::testing
