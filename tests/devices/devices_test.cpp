// Other makers' devices, as driver/mock_driver.cpp imitates them. The traits are from the source of
// Mesa and MoltenVK.

#include <set>

#include "cli/fixture.h"

namespace vkbench {
namespace {

using ::testing::IsSupersetOf;

std::string on(const std::string& traits) {
  return "VK_DRIVER_FILES='" VKBENCH_MOCK_DRIVER "' VKBENCH_MOCK=" + traits + " ";
}

struct Imitation {
  std::string name;
  std::string traits;
};

class OtherDevice : public CommandTest, public ::testing::WithParamInterface<Imitation> {};

TEST_P(OtherDevice, RunsTheFastBuiltInKernels) {
  const auto kernels_of = [&](const std::string& flags) {
    std::set<std::string> kernels;
    for (const Row& row : rows_of(on(GetParam().traits) + "vkbench --dtype f32,f16 " + flags)) {
      EXPECT_EQ(row.status, Status::ok) << describe_problem(row) << ": " << row.reason;
      kernels.insert(row.kernel + " " + std::string(value_of(row.params, "dtype")));
    }
    return kernels;
  };
  EXPECT_THAT(kernels_of("softmax --kernel short_rows,registers --rows 4 --cols 17,257"),
              IsSupersetOf({"short_rows f32", "short_rows f16", "registers f32", "registers f16"}));
  EXPECT_THAT(kernels_of("silu --n 4099"), IsSupersetOf({"vector f32", "vector f16"}));
}

INSTANTIATE_TEST_SUITE_P(
    Each, OtherDevice,
    ::testing::Values(Imitation{"rx580", "no_f16_controls,fixed_subgroups"},
                      Imitation{"raspberry_pi_5", "no_subgroup_arithmetic,few_features"},
                      Imitation{"turnip", "flushes_f16"},
                      Imitation{"tied_float_modes", "tied_float_modes,keeps_f16_subnormals"},
                      Imitation{"vulkan_1_2", "vulkan_1_2"}),
    [](const auto& test) { return test.param.name; });

using Devices = CommandTest;

TEST_F(Devices, LateTimestampsStillSpanTheKernel) {
  const auto time_on = [&](const std::string& traits) {
    return rows_of(on(traits) + "vkbench work.yaml --steps 50 --cache hot").at(0).time.value().us;
  };
  // Timestamps that miss the kernel read a thousand times too little.
  EXPECT_GT(time_on("gpu,late_timestamps"), time_on("gpu") / 10);
}

TEST_F(Devices, DefaultProblemsFitABindingAndASmallHeap) {
  for (const std::string op :
       {"relu --packets 1", "upscale --packets 1", "softmax_back --kernel registers"}) {
    for (const Row& row :
         rows_of(on("gpu,small_heap") + "vkbench " + op + " --input uniform --block-size 128")) {
      EXPECT_EQ(row.status, Status::ok) << row.reason;
    }
  }
}

TEST_F(Devices, ASmallHeapKeepsColdTimingAndTheCopy) {
  for (const Row& row : rows_of(on("gpu,small_heap") + "vkbench work.yaml --n 1048576")) {
    EXPECT_TRUE(row.time && row.copy_pct) << row.reason;
  }
  EXPECT_FALSE(std::filesystem::exists(box.path("heap_overflow")));
  EXPECT_THAT(box.read("copies"), HasSubstr(std::to_string(64 << 20))) << "no flush of the cache";
}

TEST_F(Devices, AProblemThatLeavesNoRoomForTheCopySaysSo) {
  const testing::Outcome outcome =
      expect_exit(0, on("gpu,small_heap") + "vkbench work.yaml --n 33554432 --block-size 1024");
  EXPECT_THAT(outcome.err, HasSubstr("no copy could be timed"));
  EXPECT_FALSE(std::filesystem::exists(box.path("heap_overflow")));
}

TEST_F(Devices, WhatNoCapabilityStandsForIsRefusedByName) {
  const auto refusal = [&](const std::string& traits, const std::string& code,
                           const std::string& keys) {
    box.write("needs.comp", R"(#version 450
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
#extension GL_KHR_shader_subgroup_arithmetic : require
layout(local_size_x = 1) in;
)" + code);
    box.write("needs.yaml",
              "tensors: {y: {shape: [6], type: u32}}\nreference: y[i] = 0\ntolerance: 0\n"
              "kernels: {k: {shader: needs.comp, bind: {0: y}, groups: [1]" +
                  keys + "}}");
    return rows_of(on(traits) + "vkbench needs.yaml", 3).at(0).reason;
  };
  const std::string buffer = "layout(binding = 0) buffer Y { uint y[]; };\n";
  EXPECT_EQ(refusal("few_features",
                    buffer + "void main() { y[0] = uint(subgroupAdd(uint64_t(y[1]))); }", ""),
            "the device lacks shaderSubgroupExtendedTypes");
  EXPECT_EQ(
      refusal("few_features",
              "layout(binding = 0, scalar) buffer Y { uvec3 y[]; }; void main() { y[0] = y[1]; }",
              ""),
      "the device lacks scalarBlockLayout");
  EXPECT_EQ(refusal("no_f16_controls", buffer + "void main() { y[0] = uint(float16_t(y[1])); }",
                    ", float_controls: [rte]"),
            "the device lacks shaderRoundingModeRTEFloat16");
  EXPECT_THAT(
      refusal("fixed_subgroups", buffer + "void main() { y[0] = 0; }", ", subgroup_size: 64"),
      HasSubstr("lacks subgroupSizeControl"));
}

TEST_F(Devices, OneFailureToReopenDoesNotEndASweep) {
  const std::vector<Row> rows = rows_of(
      on("fails_to_reopen") +
          R"(vkbench "$SOURCE/tests/faults/survival/spec.yaml" --sanitize off --kernel wild_write,last)",
      1);
  EXPECT_EQ(box.read("openings"), "...");
  ASSERT_EQ(rows.size(), 2);
  EXPECT_EQ(rows[0].fault_kind, FaultKind::crash);
  EXPECT_EQ(rows[1].status, Status::ok);
}

TEST_F(Devices, ARunAtAnotherWidthLeavesLavapipesCacheSound) {
  const std::string check =
      R"(MESA_SHADER_CACHE_DIR=$PWD/cache vkbench check "$SOURCE/examples/blur/blur.yaml" --width 1)";
  rows_of("LP_NATIVE_VECTOR_WIDTH=128 " + check, 0);
  EXPECT_EQ(rows_of(check, 0).at(0).status, Status::ok);
}

TEST_F(Devices, ALavapipeThatClaimsMoreLanesThanItHasIsRefused) {
  expect_refusal(3, "LP_NATIVE_VECTOR_WIDTH=1024 vkbench work.yaml", "LP_NATIVE_VECTOR_WIDTH");
}

}  // namespace
}  // namespace vkbench
