#include <gmock/gmock.h>

#include "running.h"

namespace vkbench::testing {
namespace {

using namespace ::testing;

TEST(Evidence, TheReplayCommandRepeatsJustThatFailure) {
  const Sandbox sandbox;
  const auto replays = [&](const Row& failed) {
    const Sweep again = run_sweep(sandbox, failed.replay);
    EXPECT_EQ(again.exit_code, 1) << failed.replay;
    ASSERT_EQ(again.rows.size(), 1) << failed.replay;
    EXPECT_EQ(key_of(again.rows[0]), key_of(failed));
    EXPECT_EQ(again.rows[0].reason, failed.reason.substr(0, failed.reason.find("; also fails")));
  };
  replays(
      run_kernels(sandbox, "softmax", "maximum_loses_one_lane", "--rows 1 --cols 200,300 --seed 7")
          .rows.at(1));
  replays(run_kernels(sandbox, "memory", "second_run").rows.at(0));
}

TEST(Evidence, SaveWritesTheFailingInputAndResult) {
  const Sandbox sandbox;
  run_kernels(sandbox, "memory", "sound,nan_swallowed", "--rows 4 --cols 2 --save out");
  const Outcome shown = sandbox.run(
      "/usr/bin/python3 -c \"import numpy\n"
      "for name in 'x', 'y', 'y.reference': print(numpy.load(f'out/{name}.npy')[:, 0].tolist())\"");
  EXPECT_EQ(shown.out, "[1.0, 0.0, nan, inf]\n[3.0, 0.0, 0.0, inf]\n[3.0, 0.0, nan, inf]\n")
      << shown.err;
}

TEST(Evidence, AFaultyNeighbourDoesNotHarmASoundKernel) {
  const Sweep sweep =
      run_kernels(Sandbox(), "memory", "sound,input_changed,write_past_the_end,sound_in_place");
  ASSERT_EQ(sweep.rows.size(), 4);
  for (const Row& row : sweep.rows) {
    EXPECT_EQ(row.status, row.kernel.starts_with("sound") ? Status::ok : Status::wrong)
        << row.kernel;
  }
}

TEST(Evidence, CheckSeesLaterRunsThoughItTimesNothing) {
  const Sweep sweep = run_sweep(
      Sandbox(),
      R"(vkbench check "$SOURCE/tests/faults/memory/spec.yaml" --kernel second_run --sanitize off)");
  EXPECT_EQ(sweep.exit_code, 1);
  EXPECT_THAT(sweep.rows,
              ElementsAre(Field(&Row::reason, HasSubstr("back to back: wrong values"))));
}

TEST(Evidence, TermsLostInARunningSumShowAsError) {
  const Sweep sweep = run_kernels(Sandbox(), "softmax", "sound,running_sum",
                                  "--rows 1 --cols 1500 --input small_terms");
  ASSERT_EQ(sweep.rows.size(), 2);
  for (const Row& row : sweep.rows) {
    EXPECT_EQ(row.accuracy.value().max_ulp > 200, row.kernel == "running_sum") << row.kernel;
  }
}

TEST(Evidence, TimeWrongTimesOnlyFaultsInValues) {
  const Sweep sweep =
      run_kernels(Sandbox(), "memory", "one_element,write_past_the_end", "--time-wrong");
  ASSERT_EQ(sweep.rows.size(), 2);
  for (const Row& row : sweep.rows) {
    EXPECT_EQ(row.status, Status::wrong);
    EXPECT_EQ(row.time.has_value(), row.kernel == "one_element") << row.kernel;
  }
}

}  // namespace
}  // namespace vkbench::testing
