#include <set>

#include "cli/fixture.h"

namespace vkbench {
namespace {

using Resume = CommandTest;

constexpr std::size_t kDevices = 3;  // Of a check, with its simulators.

std::multiset<std::string> keys_of(const std::vector<Row>& rows) {
  std::multiset<std::string> keys;
  for (const Row& row : rows) {
    keys.insert(key_of(row));
  }
  return keys;
}

TEST_F(Resume, GoesOnAfterAKillWithNoRowLostOrRepeated) {
  const std::string sweep = "vkbench work.yaml --n 100..105 --tag 1..3";
  expect_exit(
      0, sweep +
             " --csv rows.csv & for _ in $(seq 3000); do [ -s rows.csv ] && break; sleep 0.01; "
             "done; kill -9 $!; wait; cp rows.csv before.csv");
  const auto before = read_interrupted_results(box.path("before.csv"));
  ASSERT_GT(before.size(), 0);
  ASSERT_LT(before.size(), 18);
  const auto rows = rows_of(sweep + " --resume");
  const auto keys = keys_of(rows);
  EXPECT_EQ(keys.size(), 18);
  EXPECT_EQ(std::set(keys.begin(), keys.end()).size(), 18);
  EXPECT_EQ(rows.front().time.value().us, before.front().time.value().us);
}

TEST_F(Resume, RunsARowAgainThatWasCutOff) {
  const std::string sweep = "vkbench check work.yaml --tag 1..4";
  const auto whole = keys_of(rows_of(sweep));
  expect_exit(0, "truncate -s -30 rows.csv");
  EXPECT_EQ(keys_of(rows_of(sweep + " --resume")), whole);
  EXPECT_EQ(keys_of(rows_of(sweep + " --resume")), whole);
}

TEST_F(Resume, RunsAVariantAgainWhoseWorkerWasKilled) {
  rows_of("vkbench check work.yaml --tag 1,2");
  std::vector<Row> rows = read_results(box.path("rows.csv"));
  rows[0].status = Status::error;
  rows[0].fault_kind = FaultKind::killed;
  box.write("rows.csv", results_csv(rows));
  EXPECT_EQ(rows_of("vkbench check work.yaml --tag 1,2 --resume").size(), 2 * kDevices);
}

TEST_F(Resume, ReadsItsOwnFileWhateverTheInputsAreCalled) {
  rows_of("sed -i 's/ones:/a|b:/' work.yaml; vkbench check work.yaml");
  EXPECT_THAT(rows_of("vkbench check work.yaml --tag 0,1 --resume").at(0).inputs,
              ::testing::ElementsAre("uniform", "a|b"));
}

TEST_F(Resume, KeepsTheVerdictOfEarlierRows) {
  rows_of("vkbench check work.yaml --bias 100", 1);
  EXPECT_EQ(rows_of("vkbench check work.yaml --bias 100,0 --resume", 1).size(), 2 * kDevices);
}

TEST_F(Resume, TriesAKernelAgainThatDidNotCompile) {
  expect_exit(0,
              "cp work.comp other.comp; echo oops >>other.comp; sed -i 's/doubling:/doubling: "
              "\\&base/' work.yaml; "
              "echo '  other: {<<: *base, shader: other.comp}' >>work.yaml");
  EXPECT_EQ(rows_of("vkbench check work.yaml", 2).size(), 2 * kDevices);
  EXPECT_EQ(rows_of("cp work.comp other.comp; vkbench check work.yaml --resume").size(),
            2 * kDevices);
}

TEST_F(Resume, RefusesRowsMadeFromOtherData) {
  expect_exit(0, "vkbench check work.yaml --save a && vkbench check work.yaml --seed 1 --save b");
  rows_of("vkbench check work.yaml --load x=a/x.npy");
  expect_refusal(2, "vkbench check work.yaml --load x=b/x.npy --csv rows.csv --resume",
                 ".npy file");
}

TEST_F(Resume, RefusesAFileFromAnotherRunAndLeavesItAlone) {
  rows_of("vkbench check work.yaml");
  const std::string saved = box.read("rows.csv");
  const std::string resume = "vkbench check work.yaml --csv rows.csv --resume";
  expect_refusal(2, resume + " --seed 1", "its seed is '0'");
  expect_refusal(2, resume + " --input ones", "inputs");
  expect_refusal(2, resume + " --n 7", "no part of this run");
  expect_refusal(2, "LP_NATIVE_VECTOR_WIDTH=128 " + resume, "its device is");
  expect_refusal(2, "sed -i 's/1664525/5/' work.comp && " + resume,
                 "shader of doubling has changed");
  expect_refusal(2, "sed -i 's/tolerance: 4/tolerance: 5/' work.yaml && " + resume,
                 "spec of work has changed");
  EXPECT_EQ(box.read("rows.csv"), saved);
}

TEST_F(Resume, ARunThatFailsToStartDestroysNothing) {
  box.write("rows.csv", "precious");
  expect_exit(2, "vkbench work.yaml --csv rows.csv --n 0");
  expect_exit(3, "vkbench work.yaml --csv rows.csv --device nonesuch");
  expect_refusal(2, "echo oops >>work.comp; vkbench work.yaml --csv rows.csv --tag 1..99",
                 "work.comp:");
  EXPECT_EQ(box.read("rows.csv"), "precious");
}

TEST_F(Resume, ShardsSplitASweepEvenlyAndMergeBackIntoIt) {
  const std::string sweep = "vkbench check work.yaml --n 5,6 --tag 1..5";
  const auto whole = keys_of(rows_of(sweep));
  expect_exit(0, "for k in 1 2 3; do " + sweep + " --shard $k/3 --csv $k.csv || exit; done");
  EXPECT_EQ(read_results(box.path("1.csv")).size(), 4 * kDevices);
  EXPECT_EQ(read_results(box.path("3.csv")).size(), 3 * kDevices);
  expect_exit(0, sweep + " --shard 11/11 --csv empty.csv");
  EXPECT_EQ(keys_of(rows_of("vkbench report 1.csv 2.csv 3.csv empty.csv")), whole);
}

}  // namespace
}  // namespace vkbench
