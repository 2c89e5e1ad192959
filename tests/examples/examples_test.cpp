#include <fmt/format.h>

#include "fixture.h"

namespace vkbench::testing {
namespace {

struct Example {
  std::string name;
  std::string one_variant;
  std::string sound;  // A piece of the shader, and a slip that the example's inputs must expose.
  std::string faulty;
};

void PrintTo(const Example& example, std::ostream* out) { *out << example.name; }

class Examples : public UserTest, public ::testing::WithParamInterface<Example> {};

TEST_P(Examples, EveryVariantIsRight) {
  expect_right(fmt::format("check \"$SOURCE\"/examples/{0}/{0}.yaml", GetParam().name));
}

TEST_P(Examples, ASlipIsCaught) {
  const Example& example = GetParam();
  std::filesystem::copy(source_path("examples/" + example.name), folder_.path(""));
  std::string shader = folder_.read(example.name + ".comp");
  folder_.write(example.name + ".comp",
                shader.replace(shader.find(example.sound), example.sound.size(), example.faulty));
  EXPECT_THAT(rows_of(fmt::format("check {}.yaml {}", example.name, example.one_variant), 1),
              ::testing::Contains(::testing::Field(&Row::status, Status::wrong)));
}

INSTANTIATE_TEST_SUITE_P(
    Each, Examples,
    ::testing::Values(Example{"rms_norm", "--block-size 32 --dtype f32", " + eps", ""},
                      Example{"matmul", "--tile 32 --per-thread 2 --depth 8", "start < k",
                              "start + DEPTH <= k"},
                      Example{"argmax", "--block-size 64", "q.column < p.column", "false"},
                      Example{"unpack_q4", "--block-size 64", "block >= count", "block > count"}),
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
