#include <fmt/format.h>

#include "fixture.h"

namespace vkbench::testing {
namespace {

struct Example {
  std::string name;
  std::string arguments;  // That pick one variant.
  // Pieces of the shader, each with a slip that the example's inputs must expose.
  std::vector<std::pair<std::string, std::string>> slips;
};

void PrintTo(const Example& example, std::ostream* out) { *out << example.name; }

class Examples : public UserTest, public ::testing::WithParamInterface<Example> {};

TEST_P(Examples, EveryVariantIsRight) {
  expect_right(fmt::format("check \"$SOURCE\"/examples/{0}/{0}.yaml", GetParam().name));
}

TEST_P(Examples, SlipsAreCaught) {
  const Example& example = GetParam();
  std::filesystem::copy(source_path("examples/" + example.name), folder_.path(""));
  const std::string shader = folder_.read(example.name + ".comp");
  for (const auto& [sound, faulty] : example.slips) {
    folder_.write(example.name + ".comp",
                  std::string(shader).replace(shader.find(sound), sound.size(), faulty));
    EXPECT_THAT(rows_of(fmt::format("check {}.yaml {}", example.name, example.arguments), 1),
                ::testing::Contains(::testing::Field(&Row::status, Status::wrong)))
        << faulty;
  }
}

INSTANTIATE_TEST_SUITE_P(
    Each, Examples,
    ::testing::Values(
        Example{"rms_norm", "--block-size 32 --dtype f32", {{" + eps", ""}, {" + eps", " + 1e-6"}}},
        Example{"matmul",
                "--tile 32 --per-thread 2 --depth 8",
                {{"start < k", "start + DEPTH <= k"},
                 {"a[in_a.y * k + in_a.x]",
                  "(k < 8192 ? a[in_a.y * k + in_a.x] : unpackHalf2x16(packHalf2x16(vec2(a[in_a.y "
                  "* k + in_a.x]))).x)"}}},
        Example{"argmax",
                "--block-size 64",
                {{"q.column < p.column", "false"},
                 {"best = better(", "if (c != 16384) best = better("},
                 {"Candidate(x[row], 0)", "Candidate(-1e4, 0)"}}},
        Example{"blur",
                "--tile-width 8 --tile-height 8",
                {{" + 0.5", " + 1.5"}, {"dy <= 1", "dy < 1"}}},
        Example{"scan", "--block-size 128", {{"i >= reach", "i > reach"}}},
        Example{"unpack_q4", "--block-size 64", {{"block >= count", "block > count"}}}),
    ::testing::PrintToStringParamName());

using Flops = UserTest;

TEST_F(Flops, BecomeARate) {
  const Row row =
      rows_of("\"$SOURCE\"/examples/matmul/matmul.yaml --m 64 --tile 32 --per-thread 2 --depth 8")
          .at(0);
  const double expected = 2.0 * 64 * 64 * 64 / row.time.value_or(Timing{}).us / 1e3;
  EXPECT_NEAR(row.gflop_per_s.value_or(0), expected, 0.01 * expected);
}

using GgmlSpecs = UserTest;

TEST_F(GgmlSpecs, AskForACheckout) {
  for (const std::string name : {"softmax", "softmax_large", "softmax_masked", "softmax_back"}) {
    EXPECT_THAT(refusal_of("ggml/" + name), AllOf(HasSubstr("soft_max"), HasSubstr("-I")));
  }
}

}  // namespace
}  // namespace vkbench::testing
