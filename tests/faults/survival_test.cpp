#include <gmock/gmock.h>

#include "running.h"

namespace vkbench::testing {
namespace {

using namespace ::testing;

auto row(const char* kernel, Status status, const char* reason) {
  return AllOf(Field("kernel", &Row::kernel, kernel), Field("status", &Row::status, status),
               Field("reason", &Row::reason, ContainsRegex(reason)));
}

auto timed(const char* kernel) {
  return AllOf(row(kernel, Status::ok, "^$"), Field("time", &Row::time, Optional(_)));
}

TEST(Survival, CrashesBecomeRowsAndTheSweepGoesOn) {
  const Sweep sweep = run_kernels(Sandbox(), "survival", "first,compiler_crash,wild_write,last");
  EXPECT_EQ(sweep.exit_code, 1);
  EXPECT_THAT(sweep.rows,
              UnorderedElementsAre(
                  timed("first"), row("compiler_crash", Status::error, "crash.*built"),
                  row("wild_write", Status::error, "crash.*input uniform"), timed("last")));
}

TEST(Survival, AHangEndsAtTheTimeout) {
  const Sweep sweep = run_kernels(Sandbox(), "survival", "first,hang,last", "--timeout 3");
  EXPECT_EQ(sweep.exit_code, 1);
  EXPECT_THAT(sweep.rows, UnorderedElementsAre(timed("first"),
                                               row("hang", Status::error, "timed out after 3 s"),
                                               timed("last")));
}

TEST(Survival, VariantsThatDoNotBuildBecomeRows) {
  const Sweep sweep = run_kernels(Sandbox(), "survival", "syntax_error,empty_shared,last");
  EXPECT_THAT(
      sweep.rows,
      UnorderedElementsAre(row("syntax_error", Status::error, "copy.comp:17: 'undeclared'"),
                           row("empty_shared", Status::error, "array's length 0"), timed("last")));
}

TEST(Survival, DeviceLimitsAreNamed) {
  const Sweep sweep = run_kernels(Sandbox(), "survival",
                                  "wide_workgroup,large_shared,wide_grid,large_binding,last");
  EXPECT_EQ(sweep.exit_code, 0);
  EXPECT_THAT(
      sweep.rows,
      UnorderedElementsAre(
          row("wide_workgroup", Status::unsupported, "maxComputeWorkGroup(Size|Invocations)"),
          row("large_shared", Status::unsupported, "maxComputeSharedMemorySize"),
          row("wide_grid", Status::unsupported, "maxComputeWorkGroupCount"),
          row("large_binding", Status::unsupported, "maxStorageBufferRange"), timed("last")));
}

// A newer lavapipe has no cap, and gets it right.
TEST(Survival, TheLoopCapIsNamedWhereItBites) {
  EXPECT_THAT(run_kernels(Sandbox(), "survival", "long_loop").rows,
              ElementsAre(AnyOf(row("long_loop", Status::wrong, "65,?535 iterations"),
                                timed("long_loop"))));
}

}  // namespace
}  // namespace vkbench::testing
