#include <gmock/gmock.h>

#include "report/rows.h"
#include "result/csv.h"
#include "support/sandbox.h"

namespace vkbench::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class Commands : public ::testing::Test {
 protected:
  Commands() {
    save("base.csv", {timed_row("ours", 64, 100)});
    save("slow.csv", {timed_row("ours", 64, 110)});
    save("other.csv", {timed_row("theirs", 64, 300)});
    save("wrong.csv", {failed_row(64, Status::wrong, "off by one")});
  }

  void save(const std::string& name, const std::vector<Row>& rows) const {
    box.write(name, results_csv(rows));
  }
  int exit_code(const std::string& arguments) const {
    return box.run("vkbench " + arguments).exit_code;
  }

  Sandbox box;
};

TEST_F(Commands, CompareExitsByWhatItFinds) {
  EXPECT_EQ(exit_code("compare slow.csv base.csv"), 0);
  EXPECT_EQ(exit_code("compare base.csv slow.csv"), 4);
  EXPECT_EQ(exit_code("compare base.csv slow.csv --threshold 15%"), 0);
  EXPECT_EQ(exit_code("compare base.csv slow.csv --noise 20%"), 0);
  EXPECT_EQ(exit_code("compare base.csv slow.csv --threshold 0.15"), 2);
  EXPECT_EQ(exit_code("compare base.csv wrong.csv"), 1);
  EXPECT_EQ(exit_code("compare base.csv other.csv"), 2);
  EXPECT_EQ(exit_code("compare base.csv absent.csv"), 2);
}

TEST_F(Commands, CompareWritesItsReportsEvenAsItFails) {
  const Outcome outcome =
      box.run("vkbench compare base.csv slow.csv --markdown - --junit a.xml --csv a.csv");
  EXPECT_EQ(outcome.exit_code, 4);
  EXPECT_THAT(outcome.out, StartsWith("### Failed: 1 slower\n"));
  EXPECT_THAT(box.read("a.xml"), HasSubstr("<failure message=\"slower; 100.0 to 110.0 µs"));
  EXPECT_THAT(box.read("a.csv"), HasSubstr("\nsoftmax,ours,slower,ok,ok,100,110,1.1,"));
}

TEST_F(Commands, ReportMergesAndLosesNothing) {
  const Outcome outcome =
      box.run("vkbench report base.csv other.csv base.csv slow.csv --csv all.csv");
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(outcome.err, HasSubstr("ours block_size=64"));
  EXPECT_EQ(read_results(box.path("all.csv")).size(), 3);
  EXPECT_EQ(exit_code("report wrong.csv"), 1);
}

TEST_F(Commands, ReportMakesOneTuningHeaderForSeveralDevices) {
  Row row = timed_row("theirs", 32, 50);
  row.device = "Second GPU";
  save("second.csv", {row});
  const Outcome outcome = box.run("vkbench report base.csv other.csv second.csv --header -");
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(outcome.out, HasSubstr(R"({"Example GPU", "ours", 64})"));
  EXPECT_THAT(outcome.out, HasSubstr(R"({"Second GPU", "theirs", 32})"));
  EXPECT_EQ(exit_code("report base.csv --table a.json --max-ulp 1"), 3);
}

TEST_F(Commands, NeverWriteOverAnInput) {
  const std::string before = box.read("base.csv");
  EXPECT_EQ(exit_code("report base.csv other.csv --csv ./base.csv"), 2);
  EXPECT_EQ(exit_code("compare base.csv slow.csv --csv base.csv"), 2);
  EXPECT_EQ(box.read("base.csv"), before);
}

TEST_F(Commands, ShardsOfARealRunMergeIntoTheWhole) {
  const Outcome outcome = box.run(
      "run='vkbench check relu' && $run --csv whole.csv && $run --shard 1/2 --csv 1.csv && "
      "$run --shard 2/2 --csv 2.csv && vkbench report 1.csv 2.csv --csv merged.csv && "
      "vkbench compare whole.csv merged.csv");
  ASSERT_EQ(outcome.exit_code, 0) << outcome.out << outcome.err;
  EXPECT_EQ(read_results(box.path("merged.csv")).size(),
            read_results(box.path("whole.csv")).size());
}

TEST_F(Commands, GoogleBenchmarksScriptReadsTheJson) {
  const std::string script = "/usr/share/benchmark/compare.py";
  if (box.run("test -f " + script + " && /usr/bin/python3 -c 'import scipy'").exit_code != 0) {
    GTEST_SKIP() << "needs libbenchmark-tools and python3-scipy";
  }
  save("broken.csv", {failed_row(48, Status::error, "crashed")});
  const Outcome outcome = box.run(
      "vkbench report base.csv broken.csv --json a.json; vkbench report slow.csv broken.csv --json "
      "b.json; "
      "/usr/bin/python3 " +
      script + " --no-color benchmarks a.json b.json");
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_THAT(outcome.out, ContainsRegex("ours/block_size:64 +\\+0\\.1000"));
}

}  // namespace
}  // namespace vkbench::testing
