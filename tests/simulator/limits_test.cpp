// What the simulator does with more work than it can take.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "simulating.h"

namespace vkbench::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class SimulatorLimits : public ::testing::Test {
 protected:
  Simulating shader(const std::string& code) const {
    return Simulating(folder_.write("k.comp", "#version 450\n#include \"common.glsl\"\n" + code));
  }

  static sim::Effort sample(std::uint64_t budget = 1 << 22) { return {budget, 600, 1 << 30}; }

  Sandbox folder_;
};

TEST_F(SimulatorLimits, AnEndlessLoopIsNamed) {
  const sim::Outcome outcome = shader("void main() {\nwhile (zero == 0) y[i] = 1;\n}")
                                   .run(4, {.seconds = 0.05, .memory_bytes = 1 << 30});
  EXPECT_TRUE(outcome.timed_out);
  EXPECT_THAT(outcome.shortfall, HasSubstr("in the loop at k.comp:4"));
}

TEST_F(SimulatorLimits, MemoryIsCapped) {
  EXPECT_THAT(shader("void main() { y[i] = 1; }")
                  .run(4096, {.seconds = 60, .memory_bytes = 1 << 20})
                  .shortfall,
              HasSubstr("of memory"));
}

TEST_F(SimulatorLimits, CallsThatMultiplyAreRefused) {
  std::string code = "uint f0(uint a) { return a * a + 1; }\n";
  for (int level = 1; level <= 40; ++level) {
    code += fmt::format("uint f{0}(uint a) {{ return f{1}(f{1}(a)); }}\n", level, level - 1);
  }
  EXPECT_THAT([&] { shader(code + "void main() { y[i] = f40(i); }"); },
              ThrowsMessage<sim::CannotSimulate>(HasSubstr("to simulate")));
}

TEST_F(SimulatorLimits, AHugeArrayIsRefused) {
  EXPECT_THAT([&] { shader("void main() { uint a[1 << 28]; a[t] = 1; y[i] = a[zero]; }"); },
              ThrowsMessage<sim::CannotSimulate>(HasSubstr("too many values")));
}

TEST_F(SimulatorLimits, ASampleFindsTheRaggedWorkgroupBeforeIdleOnes) {
  const sim::Outcome outcome =
      shader("void main() { if (i < 64 * 7777 + 3) y[i] = 100 / (64 * 7777 + 2 - i); }")
          .run(10000, sample());
  EXPECT_LT(outcome.simulated, 1000);
  ASSERT_EQ(outcome.findings.size(), 1);
  EXPECT_EQ(outcome.findings[0].trace->events[0].workgroup[0], 7777);
}

TEST_F(SimulatorLimits, ASampleGivesAWaitingWorkgroupItsPredecessor) {
  const sim::Outcome outcome = shader(R"(void main() {
    if (t > 0) return;
    while (group > 0 && atomicOr(z[group - 1], 0) == 0) {}
    atomicExchange(z[group], 1);
  })")
                                   .run(10000, sample());
  EXPECT_THAT(outcome.simulated, ::testing::AllOf(::testing::Gt(10), ::testing::Lt(10000)));
  EXPECT_EQ(outcome.shortfall, "");
}

// Each would take quadratic time or memory if what a workgroup has acquired were copied.
TEST_F(SimulatorLimits, LongChainsOfReleasesFitALinearBudget) {
  constexpr std::uint32_t kGroups = 5000;
  for (const char* reads : {"if (place == gl_NumWorkGroups.x - 1) for (uint k = 0; k < place; ++k) "
                            "y[k] = z_coherent[2 + k];",
                            "y[group] = z_coherent[max(place + 1, 2)];"}) {
    const sim::Outcome outcome = shader(fmt::format(R"(void main() {{
      if (t > 0) return;
z_coherent[2 + atomicAdd(z[1], 1)] = 1;
      memoryBarrierBuffer();
      const uint place = atomicAdd(z[0], 1);
      {}
    }})",
                                                    reads))
                                     .run(kGroups, sample(std::uint64_t{20000} * kGroups));
    EXPECT_EQ(outcome.simulated, kGroups);
    EXPECT_TRUE(outcome.findings.empty());
  }
}

TEST_F(SimulatorLimits, OnePlaceHasOneFinding) {
  const sim::Outcome outcome =
      shader("uint f(uint k) { return x[k + 256]; }\nvoid main() { y[i] = f(i) + f(2 * i); }")
          .run();
  EXPECT_EQ(outcome.findings.size(), 1);
}

TEST_F(SimulatorLimits, IterationsAreCounted) {
  EXPECT_EQ(shader("void main() { for (uint k = 0; k < 100 * group; ++k) y[i] = k; }")
                .run()
                .most_iterations,
            301);
}

}  // namespace
}  // namespace vkbench::testing
