// The newer shader types. With a current toolchain each runs, or is refused by the name of what the
// device lacks. With an old one each gets the advice to upgrade.
#include <spirv-tools/libspirv.hpp>

#include "cli/fixture.h"

namespace vkbench {
namespace {

using ::testing::ContainsRegex;
using ::testing::StartsWith;

class Toolchain : public CommandTest {
 protected:
  static std::string product(const std::string& flags) {
    return "vkbench \"$SOURCE/tests/toolchain/spec.yaml\" " + flags;
  }

  bool is_current() const {
    const std::string version = expect_exit(0, "vkbench --version").out;
    return std::stoi(version.substr(version.find("glslang") + 7)) >= 16;
  }

  bool device_has(const std::string& feature) const {
    return box.run("vkbench devices --features | grep -q 'yes " + feature + "$'").exit_code == 0;
  }

  void expect_one_advice(const std::string& command, const std::string& lacking) const {
    const testing::Outcome outcome = expect_exit(2, command);
    EXPECT_THAT(outcome.err,
                ContainsRegex("needs a newer shader toolchain.*" + lacking + ".*micromamba"));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
  }

  void expect_timed_or_refused(const std::string& flags, const std::string& feature,
                               const std::string& extension) const {
    if (!is_current()) {
      return expect_one_advice(product(flags), extension);
    }
    const bool runs = device_has(feature);
    const std::vector<Row> rows = rows_of(product(flags), runs ? 0 : 3);
    ASSERT_FALSE(rows.empty());
    for (const Row& row : rows) {
      EXPECT_EQ(row.time.has_value(), runs) << row.reason;
      EXPECT_THAT(row.reason, ContainsRegex(runs ? "^$" : "the device lacks " + feature));
      EXPECT_THAT(row.compiler, StartsWith("glslang "));
    }
  }
};

TEST_F(Toolchain, IntegerDotProducts) {
  expect_timed_or_refused("--kernel integer_dot --atype i8 --ctype i32", "shaderIntegerDotProduct",
                          "GL_EXT_integer_dot_product");
}

TEST_F(Toolchain, TheSimulatorMultipliesCooperativeMatrices) {
  if (!is_current()) {
    GTEST_SKIP() << "the toolchain is too old";
  }
  for (const std::string flags : {"--device sim4", "--device sim32 --ctype f16", "--device sim128",
                                  "--device sim64 --atype i8 --ctype i32"}) {
    EXPECT_GT(rows_of(product("--kernel matrices " + flags)).at(0).coverage.value().simulated, 0);
  }
  const std::string staged = product("--kernel staged --device sim32 ");
  expect_exit(0, staged);
  EXPECT_EQ(rows_of(staged + "--waits false", 1).at(0).fault_kind, FaultKind::race);
  EXPECT_EQ(rows_of(staged + "--row 1", 1).at(0).fault_kind, FaultKind::undefined_value);
}

TEST_F(Toolchain, WhatTheSimulatorLacksIsANote) {
  if (!is_current() || !device_has("cooperativeMatrixPerElementOperations")) {
    GTEST_SKIP() << "the toolchain or lavapipe is too old";
  }
  const Row row = rows_of(product("--kernel per_element")).at(0);
  EXPECT_TRUE(row.time && row.notes.contains(Note::not_simulated));
  EXPECT_THAT(row.reason, HasSubstr("the simulator lacks OpCooperativeMatrixPerElementOp"));
}

TEST_F(Toolchain, Bfloat16) {
  expect_timed_or_refused("--kernel bfloat --atype bf16", "shaderBFloat16Type", "GL_EXT_bfloat16");
}

TEST_F(Toolchain, EightBitFloats) {
  expect_timed_or_refused("--kernel float8 --atype f32", "shaderFloat8", "GL_EXT_float_e4m3");
}

TEST_F(Toolchain, TensorLayoutsGetTheTargetThatTheyNeed) {
  expect_timed_or_refused("--kernel tensor_layout", "cooperativeMatrixTensorAddressing",
                          "GL_KHR_cooperative_matrix");
}

TEST_F(Toolchain, CooperativeMatricesTakeTheShapesOfTheDevice) {
  if (!is_current() || !device_has("cooperativeMatrixPerElementOperations")) {
    GTEST_SKIP() << "needs a current toolchain and lavapipe";
  }
  for (const std::string types : {"", "--atype i8 --ctype i32"}) {
    std::vector<std::string> timed;
    for (const Row& row : rows_of(product("--kernel matrices,per_element " + types))) {
      timed.push_back(row.time ? describe_variant(row) : row.reason);
    }
    EXPECT_THAT(timed, ::testing::ElementsAre("matrices side=8", "matrices side=16",
                                              "per_element side=8", "per_element side=16"));
  }
  EXPECT_THAT(rows_of(product("--kernel odd_matrices"), 3).at(0).reason,
              HasSubstr("lacks a 2x2 cooperative matrix of f32 as accumulator"));
}

TEST_F(Toolchain, AModuleFromSlangRunsAndNamesItsCompiler) {
  constexpr std::uint32_t kSlangGenerator = 40 << 16;
  constexpr std::uint32_t kSlangLanguage = 11;
  constexpr std::uint32_t kSourceInstruction = 3 << 16 | 3;
  std::vector<std::uint32_t> words;
  ASSERT_TRUE(spvtools::SpirvTools(SPV_ENV_VULKAN_1_2)
                  .Assemble(R"(
      OpCapability Shader
      OpMemoryModel Logical GLSL450
      OpEntryPoint GLCompute %main "main" %y
      OpExecutionMode %main LocalSize 1 1 1
      OpSource Unknown 1
      OpName %y "result"
      OpDecorate %array ArrayStride 4
      OpDecorate %block Block
      OpMemberDecorate %block 0 Offset 0
      OpDecorate %y DescriptorSet 0
      OpDecorate %y Binding 0
      %void = OpTypeVoid
      %function = OpTypeFunction %void
      %int = OpTypeInt 32 1
      %array = OpTypeRuntimeArray %int
      %block = OpTypeStruct %array
      %to_block = OpTypePointer StorageBuffer %block
      %to_int = OpTypePointer StorageBuffer %int
      %y = OpVariable %to_block StorageBuffer
      %zero = OpConstant %int 0
      %seven = OpConstant %int 7
      %main = OpFunction %void None %function
      %start = OpLabel
      %first = OpAccessChain %to_int %y %zero %zero
      OpStore %first %seven
      OpReturn
      OpFunctionEnd)",
                            &words));
  words[2] = kSlangGenerator;
  std::ranges::find(words, kSourceInstruction)[1] = kSlangLanguage;
  box.write("seven.spv", {reinterpret_cast<const char*>(words.data()), words.size() * 4});
  box.write("seven.yaml", R"(
tensors: {y: {shape: [1], type: i32}}
reference: y[i] = 7
tolerance: 0
kernels: {seven: {shader: seven.spv, bind: {result: y}, groups: [1]}})");
  if (!is_current()) {
    return expect_one_advice("vkbench seven.yaml", "source language");
  }
  EXPECT_THAT(rows_of("vkbench seven.yaml").at(0).compiler, HasSubstr("Slang"));
}

TEST_F(Toolchain, SpecsAskForFeaturesByTheirNamesInVulkan) {
  const auto where = [&](const std::string& condition) {
    box.write("asks.yaml",
              "extends: work.yaml\ninherit_kernels: true\n"
              "kernels: {doubling: {where: " +
                  condition + "}}");
    return "vkbench check asks.yaml";
  };
  expect_exit(0, where("device.has(shaderInt16) and device.has(GroupNonUniformArithmetic)"));
  expect_exit(3, where("device.has(VK_NV_shader_sm_builtins)"));
  expect_refusal(2, where("device.has(shaderFlot16)"), "did you mean 'shaderFloat16'?");
  expect_refusal(2, where("device.has(16)"), "takes a name from Vulkan");
}

}  // namespace
}  // namespace vkbench
