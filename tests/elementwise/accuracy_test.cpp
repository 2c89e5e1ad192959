#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "result/csv.h"
#include "support/sandbox.h"

namespace vkbench::testing {
namespace {

struct Bound {
  std::string op;
  double f32_ulps = 4;
  std::string flags;
};

class SampledAccuracy : public ::testing::TestWithParam<Bound> {};

// The sample holds every 16-bit pattern, and every binade of f32 with the NaNs.
TEST_P(SampledAccuracy, IsWithinItsBound) {
  const Bound& bound = GetParam();
  const Sandbox sandbox;
  const Outcome outcome = sandbox.run(
      fmt::format("vkbench accuracy {} {} --dtype f32,f16,bf16 --sample 500000 --csv y.csv",
                  bound.op, bound.flags));
  ASSERT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
  const std::vector<Survey> surveys = read_saved_results(sandbox.path("y.csv")).surveys;
  ASSERT_EQ(surveys.size(), 3);
  for (const Survey& survey : surveys) {
    const bool is_f32 = value_of(survey.row.params, "dtype") == "f32";
    EXPECT_LE(survey.row.accuracy.value().max_ulp,
              is_f32 ? bound.f32_ulps : std::min(bound.f32_ulps, 0.51))
        << describe_problem(survey.row);
  }
}

INSTANTIATE_TEST_SUITE_P(Elementwise, SampledAccuracy,
                         ::testing::ValuesIn(std::vector<Bound>{
                             {"abs", 0},
                             {"sgn", 0},
                             {"neg", 0},
                             {"step", 0},
                             {"relu", 0},
                             {"floor", 0},
                             {"ceil", 0},
                             {"round", 0},
                             {"trunc", 0},
                             {"leaky_relu", 0.51},
                             {"hardsigmoid"},
                             {"hardswish"},
                             {"exp"},
                             {"expm1"},
                             {"elu"},
                             {"tanh"},
                             {"sigmoid"},
                             {"silu"},
                             {"gelu"},
                             {"gelu_quick"},
                             {"gelu_erf"},
                             {"softplus"},
                             {"sin"},
                             {"silu_back", 4, "--has-grad false"},
                             // With params that keep their terms from cancelling.
                             {"scale", 4, "--bias 0"},
                             {"xielu", 4, "--alpha-n 0.25"}}),
                         [](const auto& test) { return test.param.op; });

}  // namespace
}  // namespace vkbench::testing
