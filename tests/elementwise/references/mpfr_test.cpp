// The specs' references are rearranged so as not to cancel. Here each meets its textbook form.
#include <gtest/gtest.h>
#include <mpfr.h>

#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <random>

#include "expr/evaluator.h"
#include "spec/problem.h"

namespace vkbench {
namespace {

// Wide enough that 1 + e^x still resolves the least f32.
class Real {
 public:
  Real(double value) {  // NOLINT(google-explicit-constructor): formulas mix the two.
    mpfr_init2(value_, 320);
    mpfr_set_d(value_, value, MPFR_RNDN);
  }
  Real(const Real& other) : Real(0.0) { mpfr_set(value_, other.value_, MPFR_RNDN); }
  Real& operator=(const Real&) = delete;
  ~Real() { mpfr_clear(value_); }

  template <typename Function, typename... Reals>
  static Real of(Function function, const Reals&... arguments) {
    Real result = 0.0;
    function(result.value_, arguments.value_..., MPFR_RNDN);
    return result;
  }

  double nearest() const { return mpfr_get_d(value_, MPFR_RNDN); }
  friend bool operator<(const Real& a, const Real& b) {
    return mpfr_less_p(a.value_, b.value_) != 0;
  }
  friend Real operator+(const Real& a, const Real& b) { return of(mpfr_add, a, b); }
  friend Real operator-(const Real& a, const Real& b) { return of(mpfr_sub, a, b); }
  friend Real operator*(const Real& a, const Real& b) { return of(mpfr_mul, a, b); }
  friend Real operator/(const Real& a, const Real& b) { return of(mpfr_div, a, b); }

 private:
  mpfr_t value_;
};

using In = const Real&;
using Definition = std::function<Real(In)>;

Real exp(In x) { return Real::of(mpfr_exp, x); }
Real sqrt(In x) { return Real::of(mpfr_sqrt, x); }
Real min(In a, In b) { return Real::of(mpfr_min, a, b); }
Real max(In a, In b) { return Real::of(mpfr_max, a, b); }
Real sigmoid(In x) { return 1 / (1 + exp(0 - x)); }
Real hardsigmoid(In x) { return min(1, max(0, (x + 3) / 6)); }

Real gelu(In x) {
  const Real u = sqrt(2 / Real::of(mpfr_const_pi)) * (x + x * x * x * 44715 / 1000000);
  return x / 2 * (1 + Real::of(mpfr_tanh, u));
}

Real xielu(In x) {
  if (0 < x) {
    return 0.8F * x * x + 0.5 * x;
  }
  return 0.8F * (exp(min(x, -1e-6F)) - 1 - x) + 0.5 * x;
}

// e^x overflows even MPFR, long after the 1 has ceased to count.
Real softplus(In x) { return 1e6 < x ? x : Real::of(mpfr_log, 1 + exp(x)); }

template <typename Function>
Definition plain(Function function) {
  return [function](In x) { return Real::of(function, x); };
}

constexpr double inf = std::numeric_limits<double>::infinity();
constexpr double nan = std::numeric_limits<double>::quiet_NaN();

struct Textbook {
  Definition function;
  double at_minus_infinity;
  double at_infinity;
};

// With the specs' default params.
const std::map<std::string, Textbook> textbook = {
    {"abs", {plain(mpfr_abs), inf, inf}},
    {"ceil", {plain(mpfr_rint_ceil), -inf, inf}},
    {"elu", {[](In x) { return 0 < x ? x : exp(x) - 1; }, -1, inf}},
    {"exp", {exp, 0, inf}},
    {"expm1", {plain(mpfr_expm1), -1, inf}},
    {"floor", {plain(mpfr_rint_floor), -inf, inf}},
    {"gelu", {gelu, 0, inf}},
    {"gelu_erf", {[](In x) { return x / 2 * (1 + Real::of(mpfr_erf, x / sqrt(2))); }, 0, inf}},
    {"gelu_quick", {[](In x) { return x * sigmoid(x * 1702 / 1000); }, 0, inf}},
    {"hardsigmoid", {hardsigmoid, 0, 1}},
    {"hardswish", {[](In x) { return x * hardsigmoid(x); }, 0, inf}},
    {"leaky_relu", {[](In x) { return max(x, 0) + 0.01F * min(x, 0); }, -inf, inf}},
    {"neg", {plain(mpfr_neg), inf, -inf}},
    {"relu", {[](In x) { return max(x, 0); }, 0, inf}},
    {"round", {plain(mpfr_rint_round), -inf, inf}},
    {"scale", {[](In x) { return 0.3F * x + 0.7F; }, -inf, inf}},
    {"sgn", {[](In x) { return Real(int{0 < x} - int{x < 0}); }, -1, 1}},
    {"sigmoid", {sigmoid, 0, 1}},
    {"silu", {[](In x) { return x * sigmoid(x); }, 0, inf}},
    {"silu_back", {[](In x) { return sigmoid(x) + x * sigmoid(x) * (1 - sigmoid(x)); }, 0, 1}},
    {"sin", {plain(mpfr_sin), nan, nan}},
    {"softplus", {softplus, 0, inf}},
    {"step", {[](In x) { return Real(int{0 < x}); }, 0, 1}},
    {"tanh", {plain(mpfr_tanh), -1, 1}},
    {"trunc", {plain(mpfr_rint_trunc), -inf, inf}},
    {"xielu", {xielu, inf, inf}},
};

template <typename T>
TensorView view_of(std::vector<T>& values, DType type) {
  return {type, {std::ssize(values)}, std::as_writable_bytes(std::span(values))};
}

std::vector<double> reference(const std::string& operation, std::vector<float> x) {
  const Spec spec = load_spec(operation);
  const DeviceFacts device{8, 1024, 32768, 1 << 27, true};
  Evaluator evaluator(make_problems(spec, {{"n", std::to_string(x.size())}}, device).at(0).scope);
  std::vector<float> ones(x.size(), 1);
  std::vector<double> y(x.size());
  evaluator.bind("x", view_of(x, DType::f32));
  evaluator.bind("grad", view_of(ones, DType::f32));
  evaluator.add(spec.reference.value(), {{"y", {view_of(y, DType::f64)}}}).run();
  return y;
}

// Both ends and random members of each binade, and more of them where the functions bend.
std::vector<float> across_binades() {
  std::mt19937 random(1);
  std::vector<float> x = {0};
  for (int exponent = -149; exponent < 128; ++exponent) {
    for (int k = 0; k < (std::abs(exponent) < 8 ? 64 : 4); ++k) {
      const auto fraction = (k < 2 ? -static_cast<std::uint64_t>(k) : random()) & 0x7fffffU;
      x.push_back(std::ldexp(static_cast<float>(0x800000U + fraction), exponent - 23));
      x.push_back(-x.back());
    }
  }
  return x;
}

class Reference : public ::testing::TestWithParam<std::string> {};

TEST_P(Reference, MeetsMpfrInEveryBinade) {
  const std::vector<float> x = across_binades();
  const std::vector<double> y = reference(GetParam(), x);
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double exact = textbook.at(GetParam()).function(x[i]).nearest();
    if (std::isinf(round_to(exact, DType::f32))) {
      ASSERT_EQ(round_to(y[i], DType::f32), round_to(exact, DType::f32)) << "at " << x[i];
    } else {
      ASSERT_NEAR(y[i], exact, 1e-4 * ulp(exact, DType::f32)) << "at " << x[i];
    }
  }
}

TEST_P(Reference, GivesTheLimitsAndKeepsNan) {
  const std::vector<double> y = reference(GetParam(), {-INFINITY, INFINITY, NAN});
  const Textbook& known = textbook.at(GetParam());
  const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
  EXPECT_PRED2(same, y[0], known.at_minus_infinity);
  EXPECT_PRED2(same, y[1], known.at_infinity);
  EXPECT_PRED2(same, y[2], nan);
}

std::vector<std::string> operations() {
  std::vector<std::string> names;
  names.reserve(textbook.size());
  for (const auto& entry : textbook) {
    names.push_back(entry.first);
  }
  return names;
}

INSTANTIATE_TEST_SUITE_P(Elementwise, Reference, ::testing::ValuesIn(operations()),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace vkbench
