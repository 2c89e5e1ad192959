// The built-in inputs and tolerances must tell a stranger's sound formula from a faulty one.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "result/csv.h"
#include "support/sandbox.h"

namespace vkbench::testing {
namespace {

struct Formula {
  std::string name;
  std::string op;
  std::string glsl;
  std::string exposed_by;  // An input; none for a sound formula.
};

class Stranger : public ::testing::TestWithParam<Formula> {};

TEST_P(Stranger, GetsTheRightVerdict) {
  const Formula& formula = GetParam();
  const Sandbox sandbox;
  sandbox.write("mine.yaml", fmt::format(R"yaml(
extends: {}
kernels:
  mine:
    where: dtype == f32
    shader: formula.comp
    defines: {{N: $(n), FORMULA: "{}"}}
    bind: {{0: x, 1: y}}
    groups: [cdiv(n, 64)]
)yaml",
                                         formula.op, formula.glsl));
  const bool sound = formula.exposed_by.empty();
  const Outcome outcome = sandbox.run(
      fmt::format("vkbench check mine.yaml --n 4099 -I $SOURCE/tests/elementwise --csv y.csv {}",
                  sound ? "" : "--input " + formula.exposed_by));
  EXPECT_EQ(outcome.exit_code, sound ? 0 : 1) << outcome.out << outcome.err;
  EXPECT_EQ(read_results(sandbox.path("y.csv")).at(0).status, sound ? Status::ok : Status::wrong);
}

INSTANTIATE_TEST_SUITE_P(
    Elementwise, Stranger,
    ::testing::ValuesIn(std::vector<Formula>{
        {"sound_relu", "relu", "max(x, 0.0)"},
        {"reassociated_hardswish", "hardswish", "max(x, -3.0) * clamp(x / 6.0 + 0.5, 0.0, 1.0)"},
        {"sound_exp", "exp", "exp(x)"},
        {"sound_sigmoid", "sigmoid", "1.0 / (1.0 + exp(-x))"},
        {"sound_silu", "silu",
         "x < -120.0 ? 0.0 : x > 0.0 ? x / (1.0 + exp(-x)) : x / (exp(0.5 * x) + exp(-0.5 * x)) * "
         "exp(0.5 * x)"},
        {"tanh_cancels", "tanh", "1.0 - 2.0 / (1.0 + exp(2.0 * x))", "near_zero"},
        {"tanh_overflows", "tanh",
         "abs(x) < 1e-3 ? x : (exp(2.0 * x) - 1.0) / (exp(2.0 * x) + 1.0)", "tails"},
        {"gelu_cancels", "gelu", "0.5 * x * (1.0 + tanh(0.79788456 * x + 0.035677408 * x * x * x))",
         "uniform"},
        {"softplus_loses_its_tail", "softplus", "x > 20.0 ? x : log(1.0 + exp(x))", "tails"},
        {"elu_cancels", "elu", "x > 0.0 ? x : exp(x) - 1.0", "near_zero"},
        {"silu_underflows", "silu", "x < -3e38 ? 0.0 : x / (1.0 + exp(-x))"},
        {"silu_loses_its_tail", "silu", "x < -80.0 ? 0.0 : x / (1.0 + exp(-x))", "tails"},
        {"hardswish_underflows", "hardswish",
         "x <= -3.0 ? 0.0 : x >= 3.0 ? x : x / 6.0 * (x + 3.0)"},
        {"hardswish_misses_three", "hardswish",
         "x < -3.0 ? 0.0 : x > 3.0 ? x : x < 3.0 ? x * (x + 3.0) / 6.0 : 0.0", "breakpoints"},
        {"silu_at_infinity", "silu", "x / (1.0 + exp(-x))", "infinities"},
        {"round_adds_a_half", "round", "sign(x) * floor(abs(x) + 0.5)", "halves"},
        {"round_to_even", "round", "roundEven(x)", "halves"},
        {"step_includes_zero", "step", "step(0.0, x)", "near_zero"},
        {"sin_of_large_angles", "sin", "sin(x)", "magnitudes"},
    }),
    [](const auto& test) { return test.param.name; });

}  // namespace
}  // namespace vkbench::testing
