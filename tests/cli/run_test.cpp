#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>

#include "cli/fixture.h"

namespace vkbench {
namespace {

using Sweeps = CommandTest;
using ::testing::Not;

TEST_F(Sweeps, TheMainJobRanksVariantsThatItHasValidated) {
  const auto outcome = expect_exit(0, "vkbench softmax --cols 1500 --csv rows.csv");
  std::set<std::string> tunables;
  for (const Row& row : read_results(box.path("rows.csv"))) {
    EXPECT_EQ(row.status, Status::ok) << row.reason;
    ASSERT_TRUE(row.time && row.gb_per_s && row.copy_pct && row.accuracy);
    EXPECT_LE(row.time->low_us, row.time->us);
    EXPECT_GE(row.time->high_us, row.time->us);
    const double bytes = std::stod(std::string(value_of(row.params, "rows"))) * 1500 * 8;
    EXPECT_NEAR(*row.gb_per_s * row.time->us * 1e3 / bytes, 1, 1e-4);
    EXPECT_LE(row.accuracy->max_ulp, 8);
    EXPECT_GT(row.inputs.size(), 4);
    for (const auto& tunable : row.tunables) {
      tunables.insert(tunable.first);
    }
  }
  EXPECT_THAT(tunables, ::testing::IsSupersetOf({"block_size", "num_iters", "cache_size"}));
  EXPECT_THAT(outcome.out, HasSubstr("llvmpipe"));
  EXPECT_THAT(outcome.err, Not(HasSubstr("\r"))) << "no progress bar without a terminal";
  std::istringstream table(outcome.out);
  for (std::string line; std::getline(table, line);) {
    EXPECT_LE(std::ranges::count_if(line, [](char c) { return (c & 0xC0) != 0x80; }), 100) << line;
  }
}

TEST_F(Sweeps, TheValidationLayerIsLoaded) {
  EXPECT_THAT(expect_exit(0, "VK_LOADER_DEBUG=layer vkbench check work.yaml").err,
              ::testing::ContainsRegex(
                  "Insert(ed)? (instance|device) layer \"?VK_LAYER_KHRONOS_validation"));
}

TEST_F(Sweeps, AHeavyDispatchReadsSlowerThanTheLightOneAfterIt) {
  for (const char* cache : {"cold", "hot"}) {
    const auto rows = rows_of(std::string("vkbench work.yaml --steps 30000,0 --cache ") + cache);
    ASSERT_EQ(rows.size(), 2);
    EXPECT_GT(rows[0].time.value().us, rows[1].time.value().us);
    EXPECT_EQ(rows[0].cache, cache);
  }
}

TEST_F(Sweeps, ListsMultiplyAndFlagsHaveSeveralSpellings) {
  const auto rows =
      rows_of("vkbench check work.yaml --n=1_0,1e2 --block_size 32..64:x2 --set tag=1..3");
  std::set<std::string> keys;
  for (const Row& row : rows) {
    keys.insert(key_of(row));
    EXPECT_FALSE(row.time);
  }
  EXPECT_EQ(keys.size(), 12);
  EXPECT_EQ(value_of(rows.back().params, "n"), "100");
}

TEST_F(Sweeps, AWrongVariantIsTimedOnlyOnRequestAndStaysWrong) {
  EXPECT_FALSE(rows_of("vkbench work.yaml --bias 0,100", 1).at(1).time);
  const Row timed = rows_of("vkbench work.yaml --bias 0,100 --time-wrong", 1).at(1);
  EXPECT_EQ(timed.status, Status::wrong);
  EXPECT_TRUE(timed.time);
}

TEST_F(Sweeps, TheSeedAloneFixesTheData) {
  expect_exit(0,
              "vkbench check work.yaml --n 300000 --save a && "
              "taskset -c 0 vkbench check work.yaml --n 300000 --input uniform --save b && "
              "vkbench check work.yaml --n 300000 --seed 1 --save c");
  EXPECT_TRUE(box.read("a/x.npy") == box.read("b/x.npy"));
  EXPECT_FALSE(box.read("a/x.npy") == box.read("c/x.npy"));
}

TEST_F(Sweeps, AReportOnStandardOutputReplacesTheTable) {
  const auto outcome = expect_exit(0, "vkbench work.yaml --csv - --verbose");
  EXPECT_EQ(parse_saved_results(outcome.out, "-").rows.size(), 1);
  EXPECT_THAT(outcome.err, HasSubstr("validating"));
}

TEST_F(Sweeps, LongWorkShowsABarOnATerminal) {
  const auto outcome =
      expect_exit(0, "script -qec 'vkbench work.yaml --n 1001..1006 --steps 9000' /dev/null");
  EXPECT_THAT(outcome.out, ::testing::ContainsRegex("\\[#+\\.*\\] +[0-9]+% +0:[0-9]+ left"));
}

TEST_F(Sweeps, TunePicksTheFastestThatIsAccurateEnough) {
  expect_exit(0, "sed -i 's/steps: steps,/steps: 30000 * (1 - bias),/' work.yaml");
  const std::string tune = "vkbench tune work.yaml --n 500,1000 --bias 0,1 --table - --header t.h";
  EXPECT_THAT(expect_exit(0, tune).out, ::testing::ContainsRegex("\"bias\": *1"));
  EXPECT_THAT(expect_exit(0, tune + " --max-ulp 0.5").out,
              Not(::testing::ContainsRegex("\"bias\": *1")));
  EXPECT_THAT(box.read("t.h"), HasSubstr("llvmpipe"));
}

TEST_F(Sweeps, ABudgetEndsASearchOfAHugeSpace) {
  const auto rows = rows_of("vkbench tune work.yaml --tag 1..300 --steps 0..299 --budget 1s");
  EXPECT_GT(rows.size(), 0);
  EXPECT_LT(rows.size(), 9000);
}

TEST_F(Sweeps, AccuracyKeepsTheOtherParamsWhateverTheDefaultLength) {
  expect_exit(0, "sed -i 's/  n: 1000/  gain: 2.0\\n  n: 1024/' work.yaml");
  EXPECT_THAT(expect_exit(0, "vkbench accuracy work.yaml --gain 0.5 --range 1..1.001").out,
              HasSubstr("gain=0.5"));
  expect_refusal(2, "vkbench accuracy gelu --dtype f33", "f33");
}

TEST_F(Sweeps, ALargeScratchOrAThinViewStillGetsItsTime) {
  expect_exit(0,
              "echo '    scratch: {big: {shape: [2e7], type: f32, fill: 0}}' >>work.yaml; "
              "sed -i 's/^inputs:/  thin: {shape: [n], strides: [20000], type: f32}\\ninputs:/; "
              "s/uniform: x.*/uniform: \"x[i] = uniform(-8, 8)\\\\nthin[i] = 1\"/' work.yaml");
  EXPECT_TRUE(rows_of("vkbench work.yaml").at(0).time);
}

TEST_F(Sweeps, AChildsInputMayReadAnInheritedTensor) {
  box.write("child.yaml", R"(
extends: work.yaml
inherit_kernels: true
tensors: {w: {shape: [n], type: f32}}
inputs: {derived: "w[i] = x[i] + 1"}
)");
  EXPECT_EQ(rows_of("vkbench check child.yaml").at(0).inputs.size(), 3);
}

TEST_F(Sweeps, AccuracyFindsTheWorstInputAndTheRangeThatFails) {
  // The shader doubles, and this reference stops doing so above 4.
  expect_exit(
      0, "sed -i 's/= 2 \\* x\\[i\\]/= select(x[i] > 4 and x[i] <= 16, 8, 2 * x[i])/' work.yaml");
  expect_exit(1, "vkbench accuracy work.yaml --range 3..17 --csv survey.csv");
  const Survey survey = read_saved_results(box.path("survey.csv")).surveys.at(0);
  ASSERT_EQ(survey.binades.size(), 4);
  EXPECT_EQ(survey.binades[0].count, 1 << 22);
  EXPECT_EQ(survey.binades[0].failures, 0);
  EXPECT_EQ(static_cast<float>(survey.binades[1].failing_low), 4 + 5 * 0x1p-21F);
  EXPECT_EQ(survey.binades[3].failures, 1);
  EXPECT_EQ(survey.binades[3].worst_input, 16);
}

}  // namespace
}  // namespace vkbench
