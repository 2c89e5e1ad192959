#include <gmock/gmock.h>

#include <set>
#include <string>
#include <tuple>

#include "bench.h"

namespace vkbench::testing {
namespace {

using ::testing::IsSupersetOf;

std::set<std::string> kernels_in(const std::vector<Row>& rows) {
  std::set<std::string> kernels;
  for (const Row& row : rows) {
    kernels.insert(row.kernel);
  }
  return kernels;
}

// vkbench itself lets a narrow result be a whole ULP off, since Vulkan does.
void expect_well_rounded(const Row& row) {
  const std::string_view out_type = value_of(row.params, "out_type");
  const std::string_view type = out_type.empty() ? value_of(row.params, "dtype") : out_type;
  const bool has_own_bound = row.op == "softmax_back" || row.op == "softmax_masked";
  if (type != "f32" && type != "f64" && !has_own_bound) {
    EXPECT_LE(row.accuracy.value_or(Accuracy{.max_ulp = 1}).max_ulp, 0.51)
        << describe_problem(row) << ": " << describe_variant(row);
  }
}

class Check : public ::testing::TestWithParam<std::tuple<std::string, int>> {};

TEST_P(Check, EveryKernelPassesItsCases) {
  const auto& [op, subgroup_size] = GetParam();
  const std::vector<Row> rows =
      Bench().run("check " + op, 0, "LP_NATIVE_VECTOR_WIDTH=" + std::to_string(32 * subgroup_size));
  EXPECT_THAT(kernels_in(rows),
              IsSupersetOf({"short_rows", "registers", "long_rows", "split", "plain"}));
  for (const Row& row : rows) {
    EXPECT_EQ(row.status, Status::ok) << describe_problem(row) << ": " << row.reason;
    expect_well_rounded(row);
  }
}

INSTANTIATE_TEST_SUITE_P(Softmax, Check,
                         ::testing::Combine(::testing::Values("softmax", "log_softmax",
                                                              "softmax_masked", "softmax_axis",
                                                              "softmax_back"),
                                            ::testing::Values(4, 8, 16)),
                         [](const auto& test) {
                           return std::get<0>(test.param) + "_subgroup" +
                                  std::to_string(std::get<1>(test.param));
                         });

TEST(Extremes, KeepTheirAccuracy) {
  EXPECT_THAT(kernels_in(Bench().run("check $SOURCE/tests/softmax/extremes.yaml")),
              IsSupersetOf({"short_rows", "registers", "long_rows", "split", "plain"}));
}

TEST(Extremes, IncludeTheLargestScale) {
  EXPECT_THAT(kernels_in(Bench().run("check softmax --rows 15 --cols 5 --scale 3e38 --dtype f32")),
              IsSupersetOf({"short_rows", "plain"}));
}

TEST(Tunables, OddValuesAreRightOrRuledOut) {
  const std::vector<Row> rows = Bench().run(
      "softmax --rows 4 --cols 701 --block-size 7,48 --num-iters 0,3 --cache-size 0,6,16", 0,
      "LP_NATIVE_VECTOR_WIDTH=256");
  EXPECT_THAT(kernels_in(rows), IsSupersetOf({"registers", "split", "plain", "shared_row"}));
}

}  // namespace
}  // namespace vkbench::testing
