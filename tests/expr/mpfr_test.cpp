#include <mpfr.h>

#include <random>

#include "support/numeric.h"
#include "workspace.h"

namespace vkbench::testing {
namespace {

using Exact = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);

// Both signs of every binade, more densely where the functions bend, and the special values.
Doubles arguments() {
  Doubles all{0.0,   -0.0, HUGE_VAL, -HUGE_VAL, NAN, 1, -1, 0.5, 2.5, 0.49999999999999994,
              709.7, -745, 1.7e308};
  std::mt19937_64 random(1);
  for (int exponent = -1074; exponent < 1024; ++exponent) {
    for (int i = 0; i < (exponent > -8 && exponent < 10 ? 100 : 2); ++i) {
      const double fraction = static_cast<double>(random() >> 12) * 0x1p-52;
      all.push_back(std::ldexp(i % 2 == 0 ? 1 + fraction : -1 - fraction, exponent));
    }
  }
  return all;
}

// Against the correctly rounded value, so a bound of 1 ULP allows its neighbour.
void expect_within(double ulps, const std::string& formula, Exact exact) {
  const Doubles x = arguments();
  const auto count = static_cast<std::int64_t>(x.size());
  Doubles expected;
  mpfr_t value;
  mpfr_init2(value, 80);
  for (const double argument : x) {
    mpfr_set_d(value, argument, MPFR_RNDN);
    exact(value, value, MPFR_RNDN);
    expected.push_back(mpfr_get_d(value, MPFR_RNDN));
  }
  mpfr_clear(value);

  Doubles with_fma;
  on_each_instruction_set([&] {
    Workspace workspace;
    workspace.bind("x", DType::f64, {count}, x);
    const Doubles y = workspace.run("y[i] = " + formula, {count});
    for (std::size_t i = 0; i < x.size(); ++i) {
      ASSERT_TRUE(identical(y[i], expected[i]) ||
                  std::abs(y[i] - expected[i]) <= ulps * ulp(expected[i], DType::f64))
          << formula << " at " << x[i] << " is " << y[i] << ", off by " << y[i] - expected[i];
    }
    EXPECT_TRUE(with_fma.empty() || std::ranges::equal(y, with_fma, identical)) << formula;
    with_fma = instruction_set == InstructionSet::baseline ? Doubles{} : y;
  });
}

TEST(Mpfr, AgreesOnEveryFunction) {
  const std::vector<std::pair<std::string, Exact>> functions{
      {"exp", mpfr_exp},   {"exp2", mpfr_exp2},   {"expm1", mpfr_expm1}, {"log", mpfr_log},
      {"log2", mpfr_log2}, {"log1p", mpfr_log1p}, {"sin", mpfr_sin},     {"cos", mpfr_cos},
      {"tan", mpfr_tan},   {"asin", mpfr_asin},   {"acos", mpfr_acos},   {"atan", mpfr_atan},
      {"tanh", mpfr_tanh}, {"erf", mpfr_erf},     {"erfc", mpfr_erfc}};
  for (const auto& [name, exact] : functions) {
    expect_within(name == "erfc" ? 2 : 1, name + "(x[i])", exact);
  }
}

TEST(Mpfr, AgreesOnPowers) {
  expect_within(1, "x[i] ** 7", [](mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode) {
    return mpfr_pow_si(y, x, 7, mode);
  });
  expect_within(2, "x[i] ** 4", [](mpfr_ptr y, mpfr_srcptr x, mpfr_rnd_t mode) {
    return mpfr_pow_si(y, x, 4, mode);
  });
  expect_within(1, "10 ** x[i]", mpfr_exp10);
  expect_within(1, "atan2(x[i], 1)", mpfr_atan);
}

TEST(Mpfr, AgreesExactlyOnRootsAndRounding) {
  expect_within(0, "sqrt(x[i])", mpfr_sqrt);
  expect_within(0, "floor(x[i])", mpfr_rint_floor);
  expect_within(0, "ceil(x[i])", mpfr_rint_ceil);
  expect_within(0, "trunc(x[i])", mpfr_rint_trunc);
  expect_within(0, "round(x[i])", mpfr_rint_round);
}

TEST(Evaluator, IsExactAtPowersOfTwo) {
  on_each_instruction_set([] {
    EXPECT_THAT(Workspace().run("y[i] = log2(2.0 ** (i - 1074)) - (i - 1074)", {2098}),
                ::testing::Each(0));
  });
}

}  // namespace
}  // namespace vkbench::testing
