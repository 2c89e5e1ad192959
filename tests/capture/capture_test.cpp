#include <fmt/format.h>
#include <gmock/gmock.h>

#include "result/csv.h"
#include "support/sandbox.h"

namespace vkbench::testing {
namespace {

using namespace ::testing;

class Capture : public Test {
 protected:
  Outcome capture(const std::string& way, const std::string& flags = "") const {
    return box_.run(fmt::format("vkbench capture --out run {} -- captured_program {}", flags, way));
  }

  std::string specs() const { return box_.run("cd run && echo *.yaml").out; }

  std::vector<Row> rows_of(const std::string& arguments, int exit_code = 0) const {
    const Outcome outcome = box_.run("vkbench " + arguments + " --csv -");
    EXPECT_EQ(outcome.exit_code, exit_code) << outcome.err << box_.run("cat run/*.yaml").out;
    return parse_saved_results(outcome.out, arguments).rows;
  }

  // Exactly on the device that it came from, and within the tolerance on the simulator's two.
  void expect_replays(std::size_t count) const {
    const std::vector<Row> rows = rows_of("check run/*.yaml");
    EXPECT_THAT(rows, AllOf(SizeIs(3 * count), Each(Field(&Row::status, Status::ok))));
  }

  Sandbox box_;
};

struct Way {
  std::string name;
  std::size_t specs;
  std::string runs;
  std::string line;  // Of a spec.
};

void PrintTo(const Way& way, std::ostream* out) { *out << way.name; }

class CaptureWays : public Capture, public WithParamInterface<Way> {};

TEST_P(CaptureWays, LeaveTheProgramAloneAndReplay) {
  const Way& way = GetParam();
  const Outcome alone = box_.run("captured_program " + way.name);
  ASSERT_EQ(alone.exit_code, 0) << alone.err;
  const Outcome watched = capture(way.name + " 7");
  EXPECT_EQ(watched.exit_code, 7);
  EXPECT_EQ(watched.out, alone.out);
  EXPECT_THAT(watched.err,
              AllOf(HasSubstr(" ms in " + way.runs + "\n"), Not(HasSubstr("not recorded"))));
  EXPECT_THAT(box_.run("cat run/*.yaml").out, HasSubstr(way.line));
  expect_replays(way.specs);
  // So the data that it starts from is not already the result.
  box_.run("sed -i 's/^  groups: .*/  groups: [0]/' run/*.yaml");
  EXPECT_THAT(rows_of("check run/*.yaml --sanitize off", 1),
              Each(Field(&Row::status, Status::wrong)));
}

INSTANTIATE_TEST_SUITE_P(Each, CaptureWays,
                         Values(Way{"sets", 2, "2 runs", "n: 100\n    bias: 0.1\n"},
                                Way{"templates", 2, "2 runs", "GAIN: 0.75\n    TURNS: 2\n"},
                                Way{"pushed", 1, "1 run", "0: x\n    1: y\n"},
                                Way{"dynamic_offsets", 1, "1 run", "x: {shape: [250], type: f32}"},
                                Way{"overlap", 2, "2 runs",
                                    "1: {tensor: y, offset: 1024, bytes: 400}"},
                                Way{"texels", 1, "1 run", "Weights.weights: ["},
                                Way{"images", 1, "2 runs", "address: border"},
                                Way{"addresses", 1, "1 run", "x: address(memory) + 8"},
                                Way{"secondary", 1, "2 runs", "n: 250"},
                                Way{"resubmitted", 1, "3 runs", "0: y\n    1: y\n"},
                                Way{"indirect", 1, "1 run", "groups: [3, 1, 1]"},
                                Way{"threads", 4, "100 runs", "n: 400"}),
                         PrintToStringParamName());

TEST_F(Capture, TheSameDeviceMustGiveTheSameBits) {
  capture("pushed");
  box_.run("sed -i 's/bias: 0.1/bias: 0.1000001/' run/*.yaml");
  EXPECT_THAT(rows_of("check run/*.yaml", 1),
              ElementsAre(Field(&Row::status, Status::wrong), Field(&Row::status, Status::ok),
                          Field(&Row::status, Status::ok)));
}

TEST_F(Capture, TheSimulatorFindsARaceThatTheDeviceForgave) {
  capture("race");
  EXPECT_THAT(rows_of("check run/*.yaml", 1), Each(Field(&Row::fault_kind, FaultKind::race)));
}

TEST_F(Capture, WhatCannotBeRecordedIsListed) {
  EXPECT_THAT(capture("based").err,
              AllOf(HasSubstr("not recorded: scale"), HasSubstr("its first workgroup isn't 0")));
}

TEST_F(Capture, ADispatchThatChangesNothingGetsNoSpec) {
  EXPECT_THAT(capture("idle").err, HasSubstr("it changed no byte"));
  EXPECT_EQ(specs(), "01-scale.yaml\n");
}

TEST_F(Capture, ADispatchThatGrowsCostlyTakesThePlaceOfOthers) {
  EXPECT_THAT(capture("costs", "--top 1").err, HasSubstr("not recorded: heavy, light"));
  EXPECT_EQ(specs(), "01-frequent.yaml\n");
  EXPECT_EQ(box_.run("ls run/data | wc -l").out, "3\n");
  expect_replays(1);
}

// Only a copy of its data could show that the second dispatch changes nothing.
TEST_F(Capture, WithNoSpecsWantedNoDataIsCopied) {
  EXPECT_THAT(capture("idle", "--top 0").err,
              AllOf(HasSubstr(" ms in 2 runs"), HasSubstr("--top is 0"),
                    Not(HasSubstr("changed no byte"))));
  EXPECT_EQ(box_.run("ls run").out, "summary.txt\n");
}

TEST_F(Capture, TheLimitHolds) {
  capture("costs", "--limit 150K");
  EXPECT_THAT(specs(), AllOf(StartsWith("01-frequent.yaml"), Not(HasSubstr("heavy"))));
  EXPECT_LT(std::stoi(box_.run("cat run/*.yaml run/*/* | wc -c").out), 150 << 10);
}

TEST_F(Capture, KernelsAreChosenByName) {
  EXPECT_THAT(capture("costs", "--kernel heav,lig").err, HasSubstr("--kernel leaves it out"));
  EXPECT_THAT(specs(), AllOf(HasSubstr("heavy"), HasSubstr("light"), Not(HasSubstr("frequent"))));
}

TEST_F(Capture, AProgramThatIsKilledLeavesWholeSpecs) {
  EXPECT_EQ(capture("killed").exit_code, 128 + 9);
  expect_replays(1);
}

TEST_F(Capture, AnInterruptLeavesWholeSpecs) {
  EXPECT_EQ(box_.run("setsid -w env --default-signal=INT vkbench capture --out run -- "
                     "captured_program interrupted")
                .exit_code,
            128 + 2);
  EXPECT_EQ(specs(), "01-scale.yaml\n");
  expect_replays(1);
}

TEST_F(Capture, AWriteThatFailsLeavesWholeSpecs) {
  const Outcome outcome = box_.run(
      "ulimit -S -f 16; vkbench capture --out run -- sh -c 'ulimit -f unlimited; captured_program "
      "costs'");
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("not recorded: frequent"), HasSubstr("too large")));
  EXPECT_EQ(box_.run("ls run/data | wc -l").out, "3\n");
  expect_replays(1);
}

TEST_F(Capture, IsPrivateAndNeverOverwritten) {
  capture("pushed");
  EXPECT_EQ(box_.run("stat -c %a run").out, "700\n");
  const Outcome again = capture("sets");
  EXPECT_EQ(again.exit_code, 2);
  EXPECT_EQ(again.out, "");
  EXPECT_EQ(specs(), "01-scale.yaml\n");
}

TEST_F(Capture, BadUsageIsNamed) {
  for (const auto& [words, message] :
       {std::pair{"--out run true", "after `--`"},
        {"-- true", "--out DIR"},
        {"--out run --limit 5X -- true", "500M or 4G"},
        {"--out run -- no_such_program", "cannot start no_such_program"}}) {
    const Outcome outcome = box_.run(std::string("vkbench capture ") + words);
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(message));
  }
  EXPECT_THAT(box_.run("vkbench capture --out run -- true").err, HasSubstr("nothing was captured"));
}

// The module has lost its names, as one from `glslc -O` has.
TEST_F(Capture, ASpecSwapsInTheSourceAndIsRankedBesideTheOriginal) {
  capture("pushed");
  box_.run("sed -i 's/^    n:/    _m0:/; s/^    bias:/    _m1:/' run/*.yaml");
  box_.run(
      R"(sed 's/local_size_x = 64/local_size_x = SIZE/' "$SOURCE/tests/capture/program/scale.comp" > mine.comp)");
  box_.write("mine.yaml", R"(extends: run/01-scale.yaml
inherit_kernels: true
kernels:
  mine:
    shader: mine.comp
    tune: {size: [32, 128]}
    defines: {SIZE: $(size)}
    groups: [cdiv(250, size)]
)");
  const std::vector<Row> rows = rows_of("mine.yaml");
  EXPECT_THAT(rows, UnorderedElementsAre(Field(&Row::kernel, "captured"),
                                         Field(&Row::kernel, "mine"), Field(&Row::kernel, "mine")));
  EXPECT_THAT(rows, Each(Field(&Row::time, Ne(std::nullopt))));
}

TEST_F(Capture, Format1StillOpensAndALaterOneIsRefused) {
  box_.run(R"(cp -r "$SOURCE/tests/capture/format1" run)");
  expect_replays(5);
  const Outcome later = box_.run(
      "sed -i 's/^capture_format: 1/capture_format: 2/' run/*.yaml; vkbench check run/*.yaml");
  EXPECT_EQ(later.exit_code, 2);
  EXPECT_THAT(later.err, HasSubstr("format 2"));
}

TEST_F(Capture, TheManualsWalkFromLlamaBenchWorks) {
  if (std::string_view(VKBENCH_LLAMA).empty()) {
    GTEST_SKIP() << "llama.cpp comes from conda-forge";
  }
  ASSERT_EQ(
      box_.run(VKBENCH_PYTHON R"( "$SOURCE/tests/capture/tiny_model.py" model.gguf)").exit_code, 0);
  // llama.cpp takes a CPU device only by its number, and the validation layer has words for it.
  const Outcome last =
      box_.follow("docs/capture.md", "export GGML_VK_VISIBLE_DEVICES=0 PATH=$PATH:" VKBENCH_LLAMA
                                     "; unset VK_INSTANCE_LAYERS");
  EXPECT_THAT(last.out, AllOf(HasSubstr("captured"), HasSubstr("5 variants: 5 ok")));
}

}  // namespace
}  // namespace vkbench::testing
